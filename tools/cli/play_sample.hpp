// `export --from-play`: its options and its output.
#pragma once

#include "morris/arrays.hpp"
#include "tools/cli/command.hpp"

namespace morris {

class PlaySample {
 public:
  void declare(Options& options);

  /// Throws InputError if only the options that go with `--from-play` were given.
  [[nodiscard]] bool is_chosen() const;
  void write(const Context& context, std::uint64_t size, std::uint64_t seed, bool csv) const;

 private:
  bool chosen_ = false;
  std::optional<double> random_moves_;
  std::optional<std::uint64_t> game_plies_;
  std::optional<double> test_share_;
  std::string keep_;
};

/// In hexadecimal, since a spreadsheet or JavaScript would round a number so long.
std::string key_text(std::uint64_t key);
/// "train" or "test".
const char* split_name(const PlayedPosition& played);

}  // namespace morris
