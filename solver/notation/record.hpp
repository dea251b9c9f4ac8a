// Game records: bare move lists, Sanmill's PGN and PlayOK's numbered points.
#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "morris/game.hpp"

namespace morris {

inline constexpr std::size_t max_record_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_record_plies = 10'000;
inline constexpr int max_variation_depth = 100;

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

/// All its text is UTF-8, but may hold control characters.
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
  std::uint64_t line = 1;
  /// The moves are written in PlayOK's numbers.
  bool numbered_points = false;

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

/// Holds one game at a time, however long the input.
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
