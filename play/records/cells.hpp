// The rows of CSV and its relatives.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace morris {

struct Cells {
  /// Without their quotes.
  std::vector<std::string> texts;
  /// The last one's quote is not closed, so the row goes on in the next line.
  bool open = false;
  /// A quote was closed before the end of its cell.
  bool closed_early = false;
};

Cells split_cells(std::string_view row, char separator);

}  // namespace morris
