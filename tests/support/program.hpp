// Runs the morris program as a user would.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "tests/support/scratch.hpp"

namespace morris::test {

struct Result {
  /// The exit status, or 128 plus the signal that ended the program.
  int status = 0;
  std::string out;
  std::string err;
};

/// A running command. It is killed if nobody waits for it.
class Process {
 public:
  explicit Process(std::vector<std::string> command, const std::string& input = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  /// What it has written to stdout so far.
  [[nodiscard]] std::string out() const;
  Result wait();

 private:
  Scratch streams_;
  pid_t id_ = 0;
};

Result run_morris(std::vector<std::string> arguments, const std::string& input = "");

/// Runs a line in bash, with the program on the PATH.
Result run_shell(const std::string& line);

}  // namespace morris::test
