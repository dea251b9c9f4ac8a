// The options of Sanmill's UCI that change the rules, and the game that they make of another.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "morris/game.hpp"

namespace morris {

struct SanmillGame {
  Game game;
  /// Whether the game is the base itself, but perhaps for its move limit.
  bool is_base = false;
  /// The game's JSON, without its move limit. Empty if the game is the base, or is built in.
  std::string definition;
};

class SanmillOptions {
 public:
  /// Each option starts with the value that it has in `base`.
  explicit SanmillOptions(Game base) : base_(std::move(base)) {}

  /// An `option` line for each option that has more than one value which can be played.
  [[nodiscard]] std::string declarations() const;

  /// Takes text as `fold` gives it. Returns false for an option that leaves the rules alone.
  bool set(std::string name, std::string value);

  /// Whether the move limit has been set, even to none.
  [[nodiscard]] bool has_move_limit() const { return values_.contains("NMoveRule"); }

  /// Throws InputError, naming the option, for a bad value or for rules that no definition has.
  [[nodiscard]] SanmillGame game() const;

 private:
  Game base_;
  /// The options that have been set, by Sanmill's own spelling of their names.
  std::map<std::string_view, std::string> values_;
};

}  // namespace morris
