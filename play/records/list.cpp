// Lists of positions: bare, in tables, or as JSON.
#include <fmt/format.h>

#include <algorithm>

#include "morris/notation.hpp"
#include "play/notation/position_text.hpp"
#include "play/records/json_entries.hpp"
#include "play/records/other_files.hpp"
#include "play/records/record_lexer.hpp"

namespace morris {
namespace {

/// The most that a position or its moves may take. The other cells of a row may make its line longer.
constexpr std::size_t max_entry_bytes = 4096;
/// A quote that stays open for more lines or bytes than these is a typing error.
constexpr std::size_t max_row_lines = 100;
constexpr std::size_t max_row_bytes = 1 << 16;
constexpr std::string_view cell_separators = "\t;,";

struct Cells {
  /// Each cell's text, without its quotes.
  std::vector<std::string> texts;
  /// Whether the last cell's quote is still open, so that the row goes on in the next line.
  bool open = false;
  /// Whether a quote was closed before the end of its cell.
  bool closed_early = false;
};

/// Splits a row of CSV, or of a table with another separator.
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

/// The column of the position, or else of the FEN or of the moves.
std::optional<std::size_t> main_column(const ListColumns& columns) {
  const auto& [position, fen, moves, clock, variant, notation] = columns.places;
  return position ? position : fen ? fen : moves;
}

std::optional<ListColumns> read_header(std::string_view line) {
  std::optional<ListColumns> best;
  for (const char separator : cell_separators) {
    std::vector<std::string> names = split_cells(line, separator).texts;
    for (std::string& name : names) name = trim(fold(name), " \"");
    const auto column = [&](std::string_view name) -> std::optional<std::size_t> {
      const std::size_t index = std::ranges::find(names, name) - names.begin();
      return index < names.size() ? std::optional(index) : std::nullopt;
    };
    ListColumns columns{separator, names.size()};
    std::ranges::transform(list_fields, columns.places.begin(), column);
    // A line with a position is a row, even if one of its cells is a column's name.
    if (std::ranges::any_of(names, looks_like_position)) return std::nullopt;
    if (main_column(columns) && (!best || columns.count > best->count)) best = columns;
  }
  return best;
}

EntryFields from_row(std::string_view row, const ListColumns& columns) {
  Cells cells = split_cells(row, columns.separator);
  if (cells.open) throw InputError("a quote in this row is never closed");
  while (cells.texts.size() > columns.count && fold(cells.texts.back()).empty()) cells.texts.pop_back();
  if (cells.texts.size() > columns.count) {
    throw InputError(fmt::format("the row has {} cells, and its header {}: put a cell with '{}' in quotes",
                                 cells.texts.size(), columns.count, columns.separator));
  }
  cells.texts.resize(columns.count);
  EntryFields entry = EntryFields::from([&](std::size_t field) {
    const std::optional<std::size_t> column = columns.places.at(field);
    return column ? cells.texts[*column] : "";
  });
  if (fold(entry.position + entry.fen + entry.moves).empty()) throw InputError("the row has no position");
  return entry;
}

/// Whether a line that starts with "#", as a comment does, is a row of the table all the same.
bool is_whole_row(std::string_view line, const ListColumns& columns) {
  const std::vector<std::string> cells = split_cells(line, columns.separator).texts;
  return cells.size() == columns.count && main_column(columns) > std::size_t{0} && !fold(cells[0]).empty() &&
         !cells[0].starts_with("# ");
}

bool is_value(const std::string& cell) {
  const std::string folded = fold(cell);
  return folded.starts_with("win") || folded.starts_with("draw") || folded.starts_with("loss");
}

/// The position in a line that has no header above it. In our own output, its value stands beside it.
std::string from_bare_line(std::string_view line) {
  line = line.substr(0, line.find('#'));
  for (const char separator : cell_separators) {
    // Without quotes, the commas are those of position text.
    if (line.find(separator == ',' ? '"' : separator) == std::string_view::npos) continue;
    std::vector<std::string> cells = split_cells(line, separator).texts;
    if (std::ranges::none_of(cells, is_value)) continue;
    std::erase_if(cells, [](const std::string& cell) { return !looks_like_position(fold(cell)); });
    if (cells.size() == 1) return cells[0];
  }
  return std::string(line);
}

EntryFields fields_of(const ListEntry& entry) {
  if (!entry.fault.empty()) throw InputError(entry.fault);
  const std::string& line = entry.line.text;
  EntryFields fields = entry.line.cut            ? EntryFields{.position = line}
                       : opens_json_object(line) ? entry_in_json(line)
                       : entry.columns           ? from_row(line, *entry.columns)
                                                 : EntryFields{.position = from_bare_line(line)};
  if (std::max({fields.position.size(), fields.fen.size(), fields.moves.size()}) > max_entry_bytes)
    throw InputError(fmt::format("a line holds at most {} bytes", max_entry_bytes));
  return fields;
}

}  // namespace

bool opens_with_table_header(std::string_view text) {
  constexpr std::size_t max_lines_above = 10;
  std::vector<std::string_view> lines = split(text.substr(0, max_entry_bytes), "\r\n");
  lines.resize(std::min(lines.size(), max_lines_above + 1));
  return std::ranges::any_of(
      lines, [](std::string_view line) { return read_header(line).value_or(ListColumns()).count > 1; });
}

ListReader::ListReader(Game game, std::istream& input)
    : game_(std::move(game)), lines_(input, max_record_bytes) {}

/// Adds the further lines of a row, since a cell in quotes may hold line breaks. A quote that is not closed
/// at the end of a cell was a typing error, and the row then stays one line.
void ListReader::join_row(std::string& row, char separator) {
  Cells cells = split_cells(row, separator);
  if (!cells.open) return;
  std::string joined = row;
  std::vector<TextLine> taken;
  while (cells.open && taken.size() < max_row_lines && joined.size() < max_row_bytes) {
    std::optional<TextLine> line = lines_.next();
    if (!line) break;
    joined += '\n' + line->text;
    taken.push_back(std::move(*line));
    cells = split_cells(joined, separator);
  }
  if (cells.open || cells.closed_early) {
    lines_.put_back(taken);
  } else {
    row = std::move(joined);
  }
}

void ListReader::read_document(const TextLine& first) {
  try {
    for (TextLine& line : read_json_document(lines_, first)) waiting_.push_back({std::move(line)});
    std::ranges::reverse(waiting_);
  } catch (const InputError& error) {
    ListEntry& refused = waiting_.emplace_back();
    refused.line.number = first.number;
    refused.fault = error.what();
  }
}

std::optional<ListEntry> ListReader::next() {
  while (waiting_.empty() && !given_up_) {
    std::optional<TextLine> line = lines_.next();
    if (!line) break;
    std::string& text = line->text;
    if (const std::optional<std::string> fault = other_file_format(text)) {
      given_up_ = true;
      return ListEntry{.line = std::move(*line), .fault = *fault};
    }
    if (opens_json_document(text)) {
      read_document(*line);
      continue;
    }
    if (opens_json_object(text)) return ListEntry{std::move(*line)};
    const LineKind kind = classify_line(game_, text);
    // Excel may name its separator in a line of its own.
    const bool names_separator = text.starts_with("sep=");
    // A header may look like a comment, since "#" may head a column of numbers.
    const bool may_be_header =
        kind == LineKind::blank ? text.find_first_of(cell_separators) == 1 : kind != LineKind::position;
    if (const auto header = may_be_header ? read_header(text) : std::nullopt) {
      columns_ = header->count > 1 ? header : std::nullopt;
      continue;
    }
    if (names_separator || (kind == LineKind::blank && !(columns_ && is_whole_row(text, *columns_))))
      continue;
    if (columns_) join_row(text, columns_->separator);
    const bool may_be_title = kind == LineKind::title && !columns_ && text.size() <= max_entry_bytes &&
                              !starts_with_move(game_, text);
    return ListEntry{std::move(*line), columns_, may_be_title};
  }
  if (waiting_.empty()) return std::nullopt;
  ListEntry entry = std::move(waiting_.back());
  waiting_.pop_back();
  return entry;
}

Record parse_entry(const Game& game, const ListEntry& entry, const RecordOptions& options) {
  return read_entry(game, fields_of(entry), options);
}

NotationEvidence evidence_in(const Game& game, const ListEntry& entry, const RecordOptions& options) {
  if (options.notation || (!entry.columns && entry.line.text.starts_with("black="))) return {};
  try {
    return evidence_in(game, fields_of(entry), options);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace morris
