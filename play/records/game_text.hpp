// The tokens of one game, and the choice among the ways to read them.
//
// A list of numbers may be in any of three notations, and who moved first may show only at its end. So the
// tokens are kept, and each reading goes on until it meets a fault.
#pragma once

#include "play/records/reading.hpp"

namespace morris {

class GameText {
 public:
  GameText(Game game, const RecordOptions& options);

  void add(Token token);

  /// The likeliest reading that has no fault so far. Null if there is none.
  [[nodiscard]] const Reading* leading() const;
  /// Whether the last token is at fault in every notation, so that further ones need not be added.
  [[nodiscard]] bool is_unreadable() const { return !tokens_.empty() && tokens_.back().is_unreadable(); }

  /// What the whole game shows of its notation. Empty unless it is a legal list of numbers whose notation
  /// nobody chose.
  [[nodiscard]] NotationEvidence evidence() const;
  /// Chooses a reading, given the evidence of the file's other games. Throws RecordError.
  Record conclude(const NotationEvidence& file);

 private:
  /// What the tokens show of the notation and the first mover.
  struct Clues {
    bool has_moves = false;
    bool numbered_points = false;
    bool has_tags = false;
    bool from_playok = false;
    bool has_result = false;
    /// A tag of our own PGN says that nobody knows who began.
    bool first_is_unknown = false;
    bool opens_with_second_move = false;
    bool has_numbers = false;
    /// A point's number, and a way to write a move, that PlayOK does not have.
    bool foreign_point = false;
    bool foreign_sign = false;
    std::optional<Notation> named_notation;

    void see(const Token& token);
  };

  [[nodiscard]] Notation notation() const { return readings_.front().record().notation; }
  [[nodiscard]] std::vector<Notation> candidates() const;
  [[nodiscard]] bool notation_starts_white() const;
  [[nodiscard]] Color first() const;
  [[nodiscard]] Reading read(const Game& game, Notation notation) const;
  void read_afresh();
  [[nodiscard]] bool is_plausible(const Reading& reading) const;
  [[nodiscard]] bool is_first_assumed(const Reading& reading) const;
  [[nodiscard]] const Reading& choose(const NotationEvidence& evidence) const;
  [[nodiscard]] std::optional<Notation> other_legal_notation(const Reading& chosen,
                                                             const NotationEvidence& evidence) const;
  /// Throws the fault of the reading that came furthest. `other`, if not null, is a legal reading in a
  /// notation that the evidence rules out.
  [[noreturn]] void refuse(const Reading* other, const NotationEvidence& evidence) const;
  [[noreturn]] void refuse_to_guess(const std::string& cause, Notation from_zero) const;
  [[nodiscard]] std::optional<Game> other_game() const;

  Game game_;
  RecordOptions options_;
  std::deque<Token> tokens_;
  std::size_t bytes_ = 0;
  Clues clues_;
  /// One for each notation that may fit, in order of preference.
  std::vector<Reading> readings_;
};

}  // namespace morris
