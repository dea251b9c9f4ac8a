// The options of Sanmill's UCI that change the rules, and the game that they make of `--game`.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "tools/cli/context.hpp"

namespace morris {

struct ChosenRules {
  Context context;
  /// The JSON of a game that has neither a name nor a file. The context's commands then read it from stdin.
  std::string definition;
};

class SanmillOptions {
 public:
  explicit SanmillOptions(Context base) : base_(std::move(base)) {}

  /// An `option` line for each that has more than one value which can be played.
  [[nodiscard]] std::string declarations() const;

  /// Takes folded text. False for an option that leaves the rules alone.
  bool set(std::string name, std::string value);

  /// Whether the runner has said what the limit is, be it none.
  [[nodiscard]] bool has_move_limit() const { return values_.contains("NMoveRule"); }

  /// Throws InputError, naming the option, for a bad value or for rules that no definition has.
  [[nodiscard]] ChosenRules rules() const;

 private:
  Context base_;
  /// By Sanmill's own spelling of the name.
  std::map<std::string_view, std::string> values_;
};

}  // namespace morris
