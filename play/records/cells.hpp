// Splits a row of CSV, or of a table with another separator, into its cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace morris {

struct Cells {
  /// Each cell's text, without its quotes.
  std::vector<std::string> texts;
  /// Whether the last cell's quote is still open, so that the row goes on in the next line.
  bool open = false;
  /// Whether a quote was closed before the end of its cell.
  bool closed_early = false;
};

Cells split_cells(std::string_view row, char separator);

}  // namespace morris
