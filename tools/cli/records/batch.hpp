// Answers a stream of positions, a line each, in order and on all threads.
#pragma once

#include <functional>
#include <string>

#include "morris/position_list.hpp"
#include "tools/cli/arguments/command.hpp"

namespace morris {

struct BatchJob {
  /// The file to read, or "-" for stdin.
  std::string path;
  RecordOptions options;
  /// With JSON, a failure is a line of the output. Otherwise it is a message.
  bool json = false;
  /// A line of output for the last position of a record, without its line break. Called from many threads.
  std::function<std::string(const Record&)> answer;
};

/// A line that fails is reported, and the others go on.
void run_batch(const Context& context, const BatchJob& job);

}  // namespace morris
