// The words for colours, values and sizes, which the library's own messages use too.
#include <fmt/format.h>

#include "morris/notation.hpp"
#include "morris/text.hpp"

namespace morris {

std::string_view version() { return MORRIS_VERSION; }

std::string_view to_text(Color color) { return color == Color::black ? "black" : "white"; }

std::string_view to_text(Outcome outcome) {
  if (outcome == Outcome::draw) return "draw";
  return outcome == Outcome::win ? "win" : "loss";
}

std::string_view describe(Color color) { return color == Color::black ? "Black" : "White"; }

std::string describe(const Value& value) {
  return std::string(to_text(value.outcome)) + (value.plies ? fmt::format(" in {}", *value.plies) : "");
}

std::string describe(const Value& value, Color mover) {
  if (value.outcome == Outcome::draw) return "a draw";
  const std::string_view winner = describe(value.outcome == Outcome::win ? mover : ~mover);
  if (!value.plies) return fmt::format("{} wins", winner);
  return fmt::format("{} wins in {} {}", winner, *value.plies, *value.plies == 1 ? "ply" : "plies");
}

std::string describe_bytes(std::uint64_t bytes) {
  if (bytes < 1000) return fmt::format("{} bytes", bytes);
  auto size = static_cast<double>(bytes);
  for (const char* unit : {"kB", "MB", "GB"}) {
    size /= 1000;
    if (size < 999.5) return fmt::format("{:.{}f} {}", size, size < 99.95 ? 1 : 0, unit);
  }
  return fmt::format("{:.1f} TB", size / 1000);
}

}  // namespace morris
