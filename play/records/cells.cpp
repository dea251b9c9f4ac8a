#include "play/records/cells.hpp"

namespace morris {

Cells split_cells(std::string_view row, char separator) {
  Cells cells{.texts = {""}};
  bool at_start = true;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const char c = row[i];
    if (c == '"' && cells.open && row.substr(i + 1).starts_with('"')) {
      cells.texts.back() += row[++i];
    } else if (c == '"' && (cells.open || at_start)) {
      cells.open = !cells.open;
      cells.closed_early |= !cells.open && i + 1 < row.size() && row[i + 1] != separator;
    } else if (c == separator && !cells.open) {
      cells.texts.emplace_back();
    } else {
      cells.texts.back() += c;
    }
    at_start = !cells.open && (c == separator || (at_start && c == ' '));
  }
  return cells;
}

}  // namespace morris
