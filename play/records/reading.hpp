// One way to read a game's tokens: as a game of these rules, in this notation, with this side first.
#pragma once

#include "morris/play.hpp"
#include "play/records/numbering.hpp"

namespace morris {

/// For comparing names whatever their case and punctuation.
std::string letters_of(std::string_view text);

/// With the value "?", our own tag for a game in which nothing says who began.
inline constexpr const char* first_tag = "First";
bool is_unknown_first_tag(std::string_view name, std::string_view value);

bool gives_position(const Token& token);

class Reading {
 public:
  struct Fault {
    /// The token's place among those of the game.
    std::size_t index = 0;
    std::string cause;
    std::optional<Advice> advice;
  };

  /// `first` starts a game that gives no position.
  Reading(const Game& game, const RecordOptions& options, Notation notation, Color first);

  /// Does nothing after a fault.
  void add(const Token& token);

  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
  /// As far as it has come.
  [[nodiscard]] const Record& record() const { return record_; }
  [[nodiscard]] bool has_position() const { return has_position_; }
  [[nodiscard]] bool is_legal(const Spelling& move) const;

 private:
  void take(const Token& token);
  void start_from(const Position& position);
  void add_tag(const Token& token);
  void add_number(const Token& token);
  void add_move(const Token& token);
  [[nodiscard]] Move resolve_move(const Token& token) const;
  [[nodiscard]] int plies() const { return static_cast<int>(record_.moves.size()); }

  /// For a line that says "start".
  Color chosen_first_;
  Match match_;
  Record record_;
  bool has_position_;
  bool has_position_tag_ = false;
  Numbering numbering_;
  std::size_t tokens_ = 0;
  std::optional<Fault> fault_;
};

}  // namespace morris
