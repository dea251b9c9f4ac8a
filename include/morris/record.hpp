// Game records, as we and other programs write them.
#pragma once

#include <array>
#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "morris/game_tree.hpp"
#include "morris/notation.hpp"
#include "morris/text.hpp"

namespace morris {

/// A place in a text. Lines and columns count from 1, and a column counts characters.
struct Place {
  std::uint64_t line = 1;
  std::uint64_t column = 1;
};

/// A game that cannot be read. The message starts "line 3, column 7: ".
class RecordError : public ReadError {
 public:
  RecordError(Place place, const std::string& cause, std::optional<Advice> advice = {});

  [[nodiscard]] Place place() const { return place_; }
  /// The message without the place.
  [[nodiscard]] std::string_view cause() const;

 private:
  Place place_;
};

/// A list of numbers that is one game in one of two notations, and another game in the other.
class AmbiguousNotation : public RecordError {
 public:
  AmbiguousNotation(Place place, const std::string& cause, std::array<Notation, 2> readings);

  [[nodiscard]] const std::array<Notation, 2>& readings() const { return readings_; }

 private:
  std::array<Notation, 2> readings_;
};

/// What the lists of numbers in a file show of its notation, which is the same for them all.
class NotationEvidence {
 public:
  NotationEvidence() = default;
  /// The evidence of one list. Move numbers make it PlayOK's, unless another list rules that out.
  NotationEvidence(const std::vector<Notation>& legal_in, bool has_move_numbers);

  void add(const NotationEvidence& other);

  /// True until a list of numbers has been seen.
  [[nodiscard]] bool is_empty() const { return !seen_; }
  /// Whether every list is legal in this notation.
  [[nodiscard]] bool allows(Notation notation) const {
    return (allowed_ & bit(static_cast<int>(notation))) != 0;
  }
  [[nodiscard]] bool is_contradictory() const { return allowed_ == 0; }
  [[nodiscard]] bool means_playok() const { return has_move_numbers_ && allows(Notation::playok); }
  /// Whether it is known if the points count from 0 or from 1.
  [[nodiscard]] bool is_settled() const;

 private:
  unsigned allowed_ = ~0U;
  bool has_move_numbers_ = false;
  bool seen_ = false;
};

/// A game's tree of moves, with its tags and what its reader had to assume. Its text is the input's, and may
/// hold control characters.
struct Record : GameTree {
  std::vector<std::pair<std::string, std::string>> tags;
  /// The lines of words above the game.
  std::string title;
  /// "1-0", "0-1", "1/2-1/2" or "*", and empty if the moves end without one.
  std::string result;
  /// The line of the input on which the game starts.
  std::uint64_t line = 1;
  Notation notation = Notation::named;
  /// Nothing said who moved first, so the colours of its positions are mere labels.
  bool first_assumed = false;
  /// Set where only move numbers made the record PlayOK's: a notation in which it is another legal game.
  std::optional<Notation> also_legal_in;

  /// A tag's value, whatever the case and punctuation of its name. Empty if there is no such tag.
  [[nodiscard]] std::string tag(std::string_view name) const;
};

struct RecordOptions {
  /// Who starts a game that gives no position. If empty: White where there are tags, a win or another
  /// program's notation. Otherwise see `Record::first_assumed`.
  std::optional<Color> first;
  /// Where a game starts if it gives no position of its own.
  std::optional<Position> start;
  /// If empty, the text decides, and a list that it leaves open is refused with AmbiguousNotation.
  std::optional<Notation> notation;
  /// What the rest of the file shows of its notation, for a game that is read by itself.
  NotationEvidence evidence;
};

/// Reads the games of a UTF-8 text, in bounded memory however long it is. It reads ahead to settle whether
/// lists of numbers count from 0 or from 1.
class RecordReader {
 public:
  RecordReader(Game game, std::istream& input, RecordOptions options = {});
  RecordReader(const RecordReader&) = delete;
  RecordReader& operator=(const RecordReader&) = delete;
  ~RecordReader();

  /// The next game, with every move checked, or nothing at the end. Throws RecordError for a bad game; the
  /// next call then gives the game after it.
  std::optional<Record> next();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

/// Reads text that holds one game. Blank text is a game of no moves.
Record parse_record(const Game& game, std::string_view text, const RecordOptions& options = {});

/// Reads moves that are given beside a position. Throws InputError if they have another start.
Record parse_moves(const Game& game, const Position& start, std::string_view text,
                   RecordOptions options = {});

/// What the reader of a record had to assume, and may have got wrong.
struct Doubt {
  /// A sentence without its full stop: "Nothing says who moved first".
  std::string text;
  /// The values of one option, each of which settles the doubt. Empty if only other rules would.
  std::vector<Advice> choices;
};

std::vector<Doubt> doubts_about(const Game& game, const Record& record);

/// Puts "the first player" and "the second player" in place of the colours in the library's own sentences.
std::string name_players(Color first_player, std::string_view sentences);
/// Names the players so if nothing in the record says who began, and otherwise leaves the colours.
std::string name_players(const Record& record, std::string_view sentences);
/// The FEN of a record's last position. Throws ReadError if nothing says who began, since a FEN has colours.
std::string to_fen(const Game& game, const Record& record);

/// How a record's game ended, or empty if it is unfinished. The rules overrule the record's result. A game
/// that they have not ended was resigned or drawn by the players, if it has a result.
std::optional<Termination> termination_of(const Game& game, const Record& record);

/// A sentence, if the rules end the game in its last position with another result than the record gives, or
/// if the record gives two. Otherwise empty.
std::string describe_contradiction(const Game& game, const Record& record);

/// The record as a reader will find it in its PGN: with named points throughout, numbers that run on, a
/// result, and the tags that PGN requires or that state the rules and the start. Throws InputError for
/// variations that nest deeper than `max_variation_depth`.
Record in_export_format(const Game& game, Record record);

/// The record `in_export_format`, as text.
std::string to_pgn(const Game& game, const Record& record);

}  // namespace morris
