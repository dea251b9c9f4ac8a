// The JSON body of a request.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "morris/errors.hpp"

namespace morris {

inline constexpr std::size_t max_request_plies = 2000;
/// A file's bytes, and so the characters of a text, whatever its encoding was.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 20;
/// Room for such a text with each character written as \uXXXX, and for the other fields.
inline constexpr std::size_t max_json_bytes = 6 * max_file_bytes + 4096;

class TextTooLong : public InputError {
 public:
  using InputError::InputError;
};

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

/// Throws InputError for a field that is not among `allowed`, or has the wrong type, and TextTooLong.
Body parse_body(std::string_view json, std::initializer_list<std::string_view> allowed);

}  // namespace morris
