// The columns that each level of a sweep loses, kept until it is over.
//
// A byte for each entry would take most of a solve's memory, and each level would touch nearly all of it. A
// log is only ever added to, so all but its end can wait on the disk.
#pragma once

#include "solver/retrograde/values/value_rules.hpp"

namespace morris {

/// Threads may work at once on different tiles of `tile_rows_for` rows.
class LossLog {
 public:
  /// What a row lost at one level.
  struct Note {
    int level = 0;
    /// The lost columns are either a list, or a truth table without its empty bytes.
    std::span<const Column> columns;
    std::span<const Word> table;
  };

  /// The notes of a tile.
  struct Page {
    std::vector<Word> words;
    /// The notes of each row, from the tile's first.
    std::vector<std::vector<Note>> notes;
  };

  /// The most bytes of the log that stay in memory.
  static std::size_t bytes_held(std::size_t rows);

  explicit LossLog(const StepShape& shape);

  void add(std::uint32_t row, int level, std::span<const Column> columns);
  void add(std::uint32_t row, int level, const Word* table);

  [[nodiscard]] std::uint32_t tile_rows() const { return tile_rows_; }
  void read(std::uint32_t tile, Page& page) const;
  /// Writes the truth table of the columns that the note does not have.
  void others(const Note& note, Word* table) const;

 private:
  struct Tile {
    std::vector<Extent> spilled;
    std::vector<Word> latest;
  };

  struct Header {
    std::uint32_t row = 0;
    int level = 0;
    std::uint32_t columns = 0;
    std::uint32_t words = 0;
  };

  void append(const Header& header, std::vector<Word>& note);

  const StepShape& shape_;
  std::uint32_t tile_rows_;
  std::unique_ptr<Scratch> scratch_;
  std::vector<Tile> tiles_;
  PerThread<std::vector<Word>> notes_;
  PerThread<std::vector<Word>> inverses_;
};

}  // namespace morris
