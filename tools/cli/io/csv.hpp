// The one writer of CSV.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "morris/game.hpp"

namespace morris {

/// Writes a table to stdout. The header waits for the first row, so that a failure before it writes nothing.
class CsvWriter {
 public:
  /// A column whose name is empty is left out, with its cell in every row.
  explicit CsvWriter(std::vector<std::string_view> columns) : columns_(std::move(columns)) {}

  /// Takes a cell for each column: a whole number, which may be optional, or text that is safe as it stands.
  template <class... Cells>
  void row(const Cells&... cells) {
    write_header();
    std::size_t column = 0;
    (add(column++, cells), ...);
    end_line();
  }
  /// Writes the header unless it has been written, so that a table without rows has one too.
  void write_header();

  /// The cell for our own text that may hold commas, such as a position.
  static std::string quoted(std::string_view text);
  /// The cell for a user's text, which a spreadsheet will not take for a formula, a number or a date.
  static std::string user_text(std::string_view text);

 private:
  void add(std::size_t column, std::string_view cell) {
    if (!columns_.at(column).empty()) line_.append(cell) += ',';
  }
  void add(std::size_t column, std::integral auto cell) { add(column, std::to_string(cell)); }
  template <class T>
  void add(std::size_t column, const std::optional<T>& cell) {
    cell ? add(column, *cell) : add(column, "");
  }
  void end_line();

  std::vector<std::string_view> columns_;
  std::string line_;
  bool has_header_ = false;
};

/// The name of the column `to_capture`, which only a game with a move limit has.
std::string_view to_capture_column(const Game& game);

}  // namespace morris
