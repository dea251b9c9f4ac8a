#include "tools/cli/io/csv.hpp"

#include <utility>

#include "morris/rules.hpp"
#include "tools/cli/io/output.hpp"

namespace morris {

void CsvWriter::write_header() {
  if (std::exchange(has_header_, true)) return;
  for (std::size_t column = 0; column < columns_.size(); ++column) add(column, columns_[column]);
  end_line();
}

void CsvWriter::end_line() {
  line_.back() = '\n';
  print(line_);
  line_.clear();
}

std::string CsvWriter::quoted(std::string_view text) {
  std::string cell = "\"";
  for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos;
       text.remove_prefix(quote + 1))
    cell.append(text, 0, quote) += "\"\"";
  return cell.append(text) += '"';
}

std::string CsvWriter::user_text(std::string_view text) {
  // An apostrophe makes a spreadsheet keep the rest as text.
  const bool is_at_risk =
      std::string_view("=+-@.0123456789").find(fold(text).substr(0, 1)) != std::string_view::npos;
  return quoted((is_at_risk ? "'" : "") + printable(text));
}

std::string_view to_capture_column(const Game& game) {
  return rules_of(game).move_limit != 0 ? "to_capture" : "";
}

}  // namespace morris
