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

/// Its message starts "line 3, column 7: ".
class RecordError : public ReadError {
 public:
  RecordError(Place place, const std::string& cause, std::optional<Advice> advice = {});

  [[nodiscard]] Place place() const { return place_; }

 private:
  Place place_;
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
  nmm_llm
};
inline constexpr std::array<std::string_view, 9> notation_names = {
    "named", "playok", "zero-based", "openspiel", "goldtoken", "uci", "malom", "nnmm", "nmm-llm"};

/// Takes one of `notation_names`. Throws InputError.
Notation parse_notation(std::string_view name);
std::string_view to_text(Notation notation);
/// To follow "read as": "OpenSpiel's actions".
std::string_view describe(Notation notation);

/// That of a text which `parse_position` reads.
Notation notation_of_position(std::string_view text);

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
  /// Nothing said who moved first, or only the presence of a result did.
  bool first_assumed = false;
  /// No notation was chosen, and in this one too the text is legal, but another game.
  std::optional<Notation> also_legal_in;

  /// Empty if there is no such tag.
  [[nodiscard]] std::string tag(std::string_view name) const;
};

struct RecordOptions {
  /// Who starts a game that gives no position. If empty: White where there are tags, a result other than "*"
  /// or another program's notation, and otherwise Black.
  std::optional<Color> first;
  /// Where a game starts if it gives no position of its own.
  std::optional<Position> start;
  /// If empty, the text decides. A list that fits several is PlayOK's.
  std::optional<Notation> notation;
};

/// Reads UTF-8. Holds one game at a time, however long the input.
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

/// What the reader of a record had to assume, and may have got wrong.
struct Doubt {
  /// Without its full stop: "Black was taken to move first".
  std::string text;
  Advice advice;
};

std::vector<Doubt> doubts_about(const Game& game, const Record& record);

/// A sentence, if the rules end the game in its last position with another result than the record gives, or
/// if the record gives two. Otherwise empty.
std::string describe_contradiction(const Game& game, const Record& record);

/// With named points, and the record's own tags, numbers and notes.
std::string to_pgn(const Game& game, const Record& record);

/// The moves of a game, or others that might have been played in their place.
struct Variation {
  struct Step {
    Move move;
    /// "5." or "5...".
    std::string number;
    /// Its marks and comments, as PGN. A variation that is not legal stays here too.
    std::string notes;
    /// Each begins with a move in place of this one.
    std::vector<Variation> alternatives;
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

/// Which cells of a table's rows hold positions or moves.
struct ListColumns {
  char separator = ',';
  std::size_t count = 0;
  std::optional<std::size_t> position;
  std::optional<std::size_t> fen;
  std::optional<std::size_t> moves;
};

/// A line of a list, or the lines of one row.
struct ListEntry {
  TextLine line;
  /// As the last header above it has them.
  std::optional<ListColumns> columns;
  /// Words alone.
  bool may_be_title = false;
};

/// Breaks a list into entries, each a position or the moves that lead to one: bare, as JSON Lines, or in a
/// table with a column `position`, `fen` or `moves`. It passes over blank lines, comments and headers, and
/// never reads past an entry's end.
class ListReader {
 public:
  ListReader(Game game, std::istream& input);

  /// Throws as `LineReader::next` does.
  std::optional<ListEntry> next();

 private:
  void join_row(std::string& row, char separator);

  Game game_;
  LineReader lines_;
  std::optional<ListColumns> columns_;
};

/// A position is a record of no moves. Any number of threads may call this. Throws InputError.
Record parse_entry(const Game& game, const ListEntry& entry, const RecordOptions& options = {});

}  // namespace morris
