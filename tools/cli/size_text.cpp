#include "tools/cli/size_text.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>
#include <cstdlib>
#include <string>

#include "morris/errors.hpp"

namespace morris {

std::uint64_t parse_size(std::string_view option, std::string_view text) {
  const std::string number(text.substr(0, text.find_first_not_of("0123456789.")));
  char* number_end = nullptr;
  double size = std::strtod(number.c_str(), &number_end);
  std::string unit;
  for (const unsigned char c : text.substr(number_end - number.c_str())) {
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
