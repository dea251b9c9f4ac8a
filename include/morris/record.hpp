// Game records: bare move lists, Sanmill's PGN and PlayOK's numbered points.
#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "morris/game.hpp"

namespace morris {

/// Both count from 1, and a column counts characters.
struct Place {
  std::uint64_t line = 1;
  std::uint64_t column = 1;
};

/// Its message starts "line 3, column 7: ".
class RecordError : public InputError {
 public:
  RecordError(Place place, const std::string& cause);

  [[nodiscard]] Place place() const { return place_; }

 private:
  Place place_;
};

/// How a record spells its points: by name ("d6"), or in PlayOK's numbers ("5").
enum class Notation : std::uint8_t { named, playok };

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

  /// Empty if there is no such tag.
  [[nodiscard]] std::string tag(std::string_view name) const;
};

struct RecordOptions {
  /// Who starts a game that gives no position. If empty: White where there are tags or numbered points, and
  /// otherwise Black.
  std::optional<Color> first;
  /// Where a game starts if it gives no position of its own.
  std::optional<Position> start;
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

}  // namespace morris
