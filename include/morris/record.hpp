// Game records and lists of positions, as we and other programs write them.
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

#include "morris/game.hpp"
#include "morris/text.hpp"

namespace morris {

/// Both count from 1, and a column counts characters.
struct Place {
  std::uint64_t line = 1;
  std::uint64_t column = 1;
};

/// Whose way of writing a text has. `named` is ours and Sanmill's: "d6", position text, FENs and PGN.
enum class Notation : std::uint8_t {
  named,
  playok,
  zero_based,
  openspiel,
  goldtoken,
  uci,
  malom,
  nnmm,
  nmm_llm,
  mfen
};
inline constexpr std::array<std::string_view, 10> notation_names = {
    "named", "playok", "zero-based", "openspiel", "goldtoken", "uci", "malom", "nnmm", "nmm-llm", "mfen"};

/// Takes one of `notation_names`. Throws InputError.
Notation parse_notation(std::string_view name);
std::string_view to_text(Notation notation);
/// To follow "read as": "OpenSpiel's actions".
std::string_view describe(Notation notation);

/// That of a text which `parse_position` reads.
Notation notation_of_position(std::string_view text);

/// Its message starts "line 3, column 7: ".
class RecordError : public ReadError {
 public:
  RecordError(Place place, const std::string& cause, std::optional<Advice> advice = {});

  [[nodiscard]] Place place() const { return place_; }
  /// The message without the place.
  [[nodiscard]] std::string_view cause() const;

 private:
  Place place_;
};

/// A list of numbers is one game in one notation, and another game in the other.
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
  /// Of one list. `has_move_numbers` makes it PlayOK's, unless another list rules that out.
  NotationEvidence(const std::vector<Notation>& legal_in, bool has_move_numbers);

  void add(const NotationEvidence& other);

  /// Whether there was any such list.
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

struct RecordedMove {
  Position before;
  /// A whole turn, unless the record starts or stops between a mill and its capture.
  Move move;
  /// "5." or "5...": the record's own number where it has one.
  std::string number;
  /// As the record spells it.
  std::string written;
  /// The marks, comments and variations that follow it, as PGN.
  std::string notes;
};

/// Its text is the input's, and may hold control characters.
struct Record {
  Position start;
  Position end;
  std::vector<RecordedMove> moves;
  std::vector<std::pair<std::string, std::string>> tags;
  /// The lines of words above the game.
  std::string title;
  /// The comments before the first move, as PGN.
  std::string notes;
  /// "1-0", "0-1", "1/2-1/2" or "*", and empty if the moves end without one.
  std::string result;
  /// Where it starts in the input.
  std::uint64_t line = 1;
  Notation notation = Notation::named;
  /// Nothing said who moved first, so the colours of its positions are mere labels.
  bool first_assumed = false;
  /// Only its move numbers made it PlayOK's: in this notation too it is legal, but another game.
  std::optional<Notation> also_legal_in;

  /// Empty if there is no such tag.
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
  /// From the rest of the file, for a game that is read by itself.
  NotationEvidence evidence;
};

/// Reads UTF-8, in bounded memory however long the input. It reads ahead to settle how lists of numbers
/// count.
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

/// The same for moves that are given beside a position. Throws InputError if they have another start.
Record parse_moves(const Game& game, const Position& start, std::string_view text,
                   RecordOptions options = {});

/// What the reader of a record had to assume, and may have got wrong.
struct Doubt {
  /// Without its full stop: "Nothing says who moved first".
  std::string text;
  /// The values of one option, of which each settles it. None if only other rules would.
  std::vector<Advice> choices;
};

std::vector<Doubt> doubts_about(const Game& game, const Record& record);

/// Takes the library's own sentences about a record. If nothing says who began, they get "the first player"
/// and "the second player" in place of the colours.
std::string name_players(const Record& record, std::string_view sentences);
/// The FEN of its last position. Throws ReadError if nothing says who began, since a FEN has colours.
std::string to_fen(const Game& game, const Record& record);

/// A sentence, if the rules end the game in its last position with another result than the record gives, or
/// if the record gives two. Otherwise empty.
std::string describe_contradiction(const Game& game, const Record& record);

/// With named points, and the record's own tags, numbers and notes.
std::string to_pgn(const Game& game, const Record& record);

/// The moves of a game, or others that might have been played in their place.
struct Variation {
  /// A variation that is not legal.
  struct Fault {
    std::string text;
    std::string cause;
  };

  struct Step {
    Move move;
    /// "5." or "5...".
    std::string number;
    /// Its marks and comments, as PGN. A variation that is not legal stays here too.
    std::string notes;
    /// Each begins with a move in place of this one.
    std::vector<Variation> alternatives;
    std::vector<Fault> faults;
  };

  /// The comments before the first move, as PGN.
  std::string notes;
  std::vector<Step> steps;
};

struct GameTree {
  Position start;
  std::vector<std::pair<std::string, std::string>> tags;
  /// "1-0", "0-1", "1/2-1/2" or "*".
  std::string result;
  Variation played;
};

/// What `to_pgn` writes, with the variations read as moves, and without the comments of an earlier judgement.
GameTree tree_of(const Game& game, const Record& record);

/// The headers of a table's columns, and the keys of a JSON object, that bear on a position.
inline constexpr std::array<std::string_view, 6> list_fields = {"position", "fen",     "moves",
                                                                "clock",    "variant", "notation"};

/// Which cells of a table's rows hold those.
struct ListColumns {
  char separator = ',';
  std::size_t count = 0;
  std::array<std::optional<std::size_t>, list_fields.size()> places;
};

/// A line of a list, or the lines of one row.
struct ListEntry {
  TextLine line;
  /// As the last header above it has them.
  std::optional<ListColumns> columns;
  /// Words alone.
  bool may_be_title = false;
  /// Why the file, or a JSON document that begins here, cannot be read. Mostly empty.
  std::string fault;
};

/// Breaks a list into entries, each a position or the moves that lead to one: bare, as JSON, or in a
/// table with a column `position`, `fen` or `moves`. It passes over blank lines, comments and headers, and
/// never reads past an entry's end.
class ListReader {
 public:
  ListReader(Game game, std::istream& input);

  /// Throws as `LineReader::next` does.
  std::optional<ListEntry> next();

 private:
  void join_row(std::string& row, char separator);
  void read_document(const TextLine& first);

  Game game_;
  LineReader lines_;
  std::optional<ListColumns> columns_;
  /// Those of a JSON document, the next one last.
  std::vector<ListEntry> waiting_;
  bool given_up_ = false;
};

/// A position is a record of no moves. Any number of threads may call this. Throws InputError.
Record parse_entry(const Game& game, const ListEntry& entry, const RecordOptions& options = {});
/// To add up over a list, for `RecordOptions::evidence`. An entry that is at fault gives none.
NotationEvidence evidence_in(const Game& game, const ListEntry& entry, const RecordOptions& options = {});

}  // namespace morris
