// Lists of positions: bare, in tables, or as JSON Lines.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "morris/notation.hpp"
#include "play/notation/position_text.hpp"
#include "play/records/cells.hpp"
#include "play/records/record_lexer.hpp"

namespace morris {
namespace {

using Kind = Token::Kind;

/// A position or its moves. What stands beside them in a line may make that longer.
constexpr std::size_t max_entry_bytes = 4096;
/// A quote that is open for longer is a slip.
constexpr std::size_t max_row_lines = 100;
constexpr std::size_t max_row_bytes = 1 << 16;
constexpr std::string_view separators = "\t;,";

std::optional<ListColumns> read_header(std::string_view line) {
  std::optional<ListColumns> best;
  for (const char separator : separators) {
    std::vector<std::string> names = split_cells(line, separator).texts;
    for (std::string& name : names) name = trim(fold(name), " \"");
    const auto column = [&](std::string_view name) -> std::optional<std::size_t> {
      const std::size_t index = std::ranges::find(names, name) - names.begin();
      return index < names.size() ? std::optional(index) : std::nullopt;
    };
    const ListColumns columns{separator, names.size(), column("position"), column("fen"), column("moves")};
    // A row may have such a word among its notes.
    if (std::ranges::any_of(names, looks_like_position)) return std::nullopt;
    if ((columns.position || columns.fen || columns.moves) && (!best || columns.count > best->count))
      best = columns;
  }
  return best;
}

bool is_json(std::string_view line) {
  line = trim(line, " \t");
  return skip(line, "{") && trim(line).starts_with('"');
}

/// The texts under the three keys or headers, each perhaps empty.
struct Fields {
  std::string position;
  std::string fen;
  std::string moves;

  /// Moves beside a position may lead to it, or solve it. Only from the start are they surely to be played.
  [[nodiscard]] const std::string& chosen() const {
    const std::string folded = fold(position);
    const bool has_moves = !fold(moves).empty();
    if (folded == "start" && has_moves) return moves;
    if (looks_like_position(folded)) return position;
    if (!fold(fen).empty()) return fen;
    return has_moves && (folded.empty() || to_number(folded)) ? moves : position;
  }
};

std::string from_json(std::string_view line) {
  // An element of an array ends in a comma.
  const auto fields = nlohmann::json::parse(trim(line, " \t,"), nullptr, false);
  if (!fields.is_object()) throw ReadError("the line is not valid JSON", any_notation());
  const auto text = [&](const char* key) -> std::string {
    const nlohmann::json& value = fields.contains(key) ? fields[key] : fields;
    if (value.is_string()) return value;
    if (!value.is_array() || !std::ranges::all_of(value, &nlohmann::json::is_primitive)) return "";
    std::string moves;
    for (const auto& move : value) moves += (move.is_string() ? move.get<std::string>() : move.dump()) + ' ';
    return moves;
  };
  std::string chosen = Fields{text("position"), text("fen"), text("moves")}.chosen();
  if (chosen.empty()) throw ReadError("the object has no 'position', 'fen' or 'moves'", any_notation());
  return chosen;
}

std::string from_row(std::string_view row, const ListColumns& columns) {
  Cells cells = split_cells(row, columns.separator);
  if (cells.open) throw InputError("a quote in this row is never closed");
  while (cells.texts.size() > columns.count && fold(cells.texts.back()).empty()) cells.texts.pop_back();
  if (cells.texts.size() > columns.count) {
    throw InputError(fmt::format("the row has {} cells, and its header {}: put a cell with '{}' in quotes",
                                 cells.texts.size(), columns.count, columns.separator));
  }
  cells.texts.resize(columns.count);
  const auto text = [&](const std::optional<std::size_t>& column) {
    return column ? cells.texts[*column] : "";
  };
  std::string chosen = Fields{text(columns.position), text(columns.fen), text(columns.moves)}.chosen();
  if (fold(chosen).empty()) throw InputError("the row has no position");
  return chosen;
}

/// It may start with "#", as a comment does.
bool is_whole_row(std::string_view line, const ListColumns& columns) {
  const std::vector<std::string> cells = split_cells(line, columns.separator).texts;
  return cells.size() == columns.count &&
         columns.position.value_or(columns.fen.value_or(columns.moves.value_or(0))) > 0 &&
         !fold(cells[0]).empty() && !cells[0].starts_with("# ");
}

bool is_value(const std::string& cell) {
  const std::string folded = fold(cell);
  return folded.starts_with("win") || folded.starts_with("draw") || folded.starts_with("loss");
}

/// Our own rows, without their header, have one position and its value.
std::string from_bare_line(std::string_view line) {
  line = line.substr(0, line.find('#'));
  for (const char separator : separators) {
    // Without quotes, the commas are those of position text.
    if (line.find(separator == ',' ? '"' : separator) == std::string_view::npos) continue;
    std::vector<std::string> cells = split_cells(line, separator).texts;
    if (std::ranges::none_of(cells, is_value)) continue;
    std::erase_if(cells, [](const std::string& cell) { return !looks_like_position(fold(cell)); });
    if (cells.size() == 1) return cells[0];
  }
  return std::string(line);
}

std::string text_of(const ListEntry& entry) {
  const std::string& line = entry.line.text;
  std::string text = entry.line.cut  ? line
                     : is_json(line) ? from_json(line)
                     : entry.columns ? from_row(line, *entry.columns)
                                     : from_bare_line(line);
  if (entry.line.cut || text.size() > max_entry_bytes)
    throw InputError(fmt::format("a line holds at most {} bytes", max_entry_bytes));
  return text;
}

bool starts_with_move(const Game& game, const std::string& text) {
  std::istringstream input(text);
  RecordLexer lexer(game, input);
  while (lexer.peek().kind == Kind::note || lexer.peek().kind == Kind::number) lexer.take();
  return lexer.peek().kind == Kind::move;
}

}  // namespace

ListReader::ListReader(Game game, std::istream& input)
    : game_(std::move(game)), lines_(input, max_record_bytes) {}

/// A cell in quotes may hold line breaks. If its quote is not closed at the end of a cell, it was a slip.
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

std::optional<ListEntry> ListReader::next() {
  while (std::optional<TextLine> line = lines_.next()) {
    std::string& text = line->text;
    if (is_json(text)) return ListEntry{std::move(*line)};
    const LineKind kind = classify_line(game_, text);
    // Excel's note of its separator, and the ends of a JSON array.
    const bool is_frame = text.starts_with("sep=") || text == "[" || text == "]";
    // "#" may head a column of numbers.
    const bool may_be_header =
        kind == LineKind::blank ? text.find_first_of(separators) == 1 : kind != LineKind::position;
    if (const auto header = may_be_header ? read_header(text) : std::nullopt) {
      columns_ = header->count > 1 ? header : std::nullopt;
      continue;
    }
    if (is_frame || (kind == LineKind::blank && !(columns_ && is_whole_row(text, *columns_)))) continue;
    if (columns_) join_row(text, columns_->separator);
    const bool may_be_title = kind == LineKind::title && !columns_ && text.size() <= max_entry_bytes &&
                              !starts_with_move(game_, text);
    return ListEntry{std::move(*line), columns_, may_be_title};
  }
  return std::nullopt;
}

Record parse_entry(const Game& game, const ListEntry& entry, const RecordOptions& options) {
  const std::string text = text_of(entry);
  // Nearly every line of a long list starts so.
  const std::optional<Notation> notation =
      text.starts_with("black=") ? Notation::named : position_notation(fold(text));
  const std::string moves(notation ? "" : trim(text, " \t\",;"));
  // A number by itself is likelier a count or an index than a game.
  const bool is_number = !options.notation && to_number(moves);
  if (!notation && !is_number && starts_with_move(game, moves)) return parse_record(game, moves, options);
  const Position position = parse_position(game, text, options.first.value_or(Color::black));
  return {.start = position, .end = position, .notation = notation.value_or(Notation::named)};
}

}  // namespace morris
