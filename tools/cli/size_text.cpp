#include "tools/cli/size_text.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <cmath>
#include <string>

#include "morris/errors.hpp"

namespace morris {

std::uint64_t parse_size(std::string_view option, std::string_view text) {
  double size = 0;
  const char* const end = text.data() + text.size();
  const char* const number_end = std::from_chars(text.data(), end, size, std::chars_format::fixed).ptr;
  std::string unit;
  for (const unsigned char c : std::string_view(number_end, end)) {
    if (c != ' ') unit += static_cast<char>(std::tolower(c));
  }
  const std::size_t power = unit.empty() ? 0 : std::string_view("kmgt").find(unit[0]) + 1;
  if (power > 0) unit.erase(0, 1);
  size *= std::pow(unit == "b" ? 1000.0 : 1024.0, static_cast<double>(power));
  const bool known_unit = unit.empty() || unit == "b" || (power > 0 && unit == "ib");
  const bool in_range = size >= 1 && size < 1e18;
  if (!known_unit || !in_range)
    throw InputError(fmt::format("{} must be a size such as 4G or 1500MB, not '{}'", option, text));
  return static_cast<std::uint64_t>(size);
}

}  // namespace morris
