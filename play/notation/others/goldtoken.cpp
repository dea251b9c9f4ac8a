#include "play/notation/others/goldtoken.hpp"

namespace morris {

std::optional<Spelling> take_place_to(std::string_view& chars) {
  std::string_view rest = chars;
  if (!skip(rest, "place to ")) return std::nullopt;
  std::optional<Spelling> move = take_move(rest);
  if (!move || !move->is_placement()) return std::nullopt;
  chars = rest;
  return move;
}

std::optional<int> take_row_number(std::string_view& chars) {
  // A spreadsheet separates its cells by commas or semicolons, and quotes one that has a comma.
  constexpr std::string_view between_cells = " ,;\"";
  const std::size_t start = chars.starts_with('"') ? 1 : 0;
  const std::string_view digits = chars.substr(start, chars.find_first_of(between_cells, start) - start);
  const std::size_t cell = chars.find_first_not_of(between_cells, start + digits.size());
  if (digits.empty() || !is_digit(digits[0]) || cell == std::string_view::npos) return std::nullopt;
  std::string_view rest = chars.substr(cell);
  const std::optional<Spelling> slide = take_move(rest);
  const bool is_row = slide ? !slide->from.empty() && !slide->is_numbered() : take_place_to(rest).has_value();
  const std::optional<int> number = is_row ? to_number(digits) : std::nullopt;
  if (number) chars.remove_prefix(cell);
  return number;
}

}  // namespace morris
