// The one writer of CSV.
#pragma once

#include <fmt/format.h>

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

  /// Takes a cell for each column: a number, which may be optional, or text that is safe as it stands.
  template <class... Cells>
  void row(const Cells&... cells) {
    write_header();
    write({cell(cells)...});
  }
  /// Call this after the last row, for a table that may have none.
  void write_header();

  /// The cell for our own text that may hold commas, such as a position.
  static std::string quoted(std::string_view text);
  /// The cell for a user's text, which a spreadsheet will not take for a formula, a number or a date.
  static std::string user_text(std::string_view text);

 private:
  template <class T>
  static std::string cell(const T& value) {
    return fmt::to_string(value);
  }
  template <class T>
  static std::string cell(const std::optional<T>& value) {
    return value ? cell(*value) : "";
  }

  void write(const std::vector<std::string>& cells) const;

  std::vector<std::string_view> columns_;
  bool has_header_ = false;
};

/// The name of the column `to_capture`, which only a game with a move limit has.
std::string_view to_capture_column(const Game& game);

}  // namespace morris
