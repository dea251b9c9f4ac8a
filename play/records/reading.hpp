// One way to read a game's tokens: as a game of these rules, in this notation, with this side first.
#pragma once

#include "play/records/numbering.hpp"

namespace morris {

/// The letters and digits of a text in lower case, for comparing names whatever their case and punctuation.
std::string letters_of(std::string_view text);

/// Our own tag, which has the value "?" in a game where nothing says who began.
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
  /// The record up to the last token, or up to the fault, without its notes.
  [[nodiscard]] const Record& record() const { return record_; }
  /// The record with its notes, which are among the `tokens` that were added. Notes cannot rule a reading
  /// out, so only the chosen one reads them.
  [[nodiscard]] Record record_with_notes(const std::deque<Token>& tokens) const;
  [[nodiscard]] bool has_position() const { return has_position_; }
  [[nodiscard]] bool is_legal(const Spelling& move) const;

 private:
  void take(const Token& token);
  void start_from(const Position& position);
  void add_tag(const Token& token);
  void add_number(const Token& token);
  [[nodiscard]] int plies() const { return static_cast<int>(record_.moves.size()); }

  Game game_;
  /// Who begins after a line that says "start".
  Color chosen_first_;
  Record record_;
  bool has_position_;
  bool has_position_tag_ = false;
  Numbering numbering_;
  std::size_t tokens_ = 0;
  /// Each note's place among the tokens, and the number of moves before it.
  std::vector<std::pair<std::size_t, std::size_t>> notes_;
  std::optional<Fault> fault_;
};

}  // namespace morris
