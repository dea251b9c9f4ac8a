// The JSON body of a request.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace morris {

inline constexpr std::size_t max_request_plies = 2000;

/// The fields of all routes, with their defaults.
struct Body {
  std::string position = "start";
  std::vector<std::string> moves;
  bool repetition = false;
  std::string level;
  std::optional<std::uint64_t> seed;
  std::optional<std::string> text;
  /// Whether `position` or `moves` was given.
  bool has_line = false;
};

/// Throws InputError for a field that is not among `allowed`, or has the wrong type.
Body parse_body(std::string_view json, std::initializer_list<std::string_view> allowed);

}  // namespace morris
