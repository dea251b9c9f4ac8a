#include "tools/json/request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "morris/text.hpp"

namespace morris {
namespace {

using Json = nlohmann::json;

void check_length(const std::string& text) {
  const auto starts_character = [](unsigned char byte) { return byte >> 6 != 2; };
  if (std::cmp_greater(std::ranges::count_if(text, starts_character), max_file_bytes))
    throw TextTooLong(fmt::format("a text may hold at most {} characters", max_file_bytes));
}

/// The limits are checked while parsing, since a value takes many times its text's memory.
Json parse_object(std::string_view text) {
  constexpr std::size_t max_fields = 100;
  std::size_t fields = 0;
  std::size_t items = 0;
  const auto check = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (event == Json::parse_event_t::key && ++fields > max_fields)
      throw InputError("the body has too many fields");
    if (depth == 2 && ++items > max_request_plies)
      throw InputError(fmt::format("a line holds at most {} moves", max_request_plies));
    if (value.is_string()) check_length(value.get_ref<const std::string&>());
    if (depth == 0 && event == Json::parse_event_t::array_start)
      throw InputError("the body must be a JSON object");
    if (depth > 2 || (depth > 0 && event == Json::parse_event_t::object_start)) {
      throw InputError("the body is nested too deeply");
    }
    return true;
  };
  try {
    Json object = Json::parse(text, check);
    if (!object.is_object()) throw InputError("the body must be a JSON object");
    return object;
  } catch (const Json::parse_error& error) {
    throw InputError(fmt::format("the body is not JSON, at byte {}", error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError("the body holds a number that is too large");
  }
}

template <class T>
T checked(const std::string& name, const Json& value, bool fits, const char* type) {
  if (!fits) throw InputError(fmt::format("'{}' must be {}", name, type));
  return value.get<T>();
}

}  // namespace

Body parse_body(std::string_view json, std::initializer_list<std::string_view> allowed) {
  const Json object = parse_object(json);
  Body body{.has_line = object.contains("position") || object.contains("moves")};
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (std::ranges::count(allowed, name) == 0) {
      throw InputError(
          fmt::format("there is no field {}; the fields are {}", in_quotes(name), fmt::join(allowed, ", ")));
    }
    if (name == "moves") {
      const bool fits =
          value.is_array() && std::ranges::all_of(value.get_ref<const Json::array_t&>(), &Json::is_string);
      body.moves = checked<std::vector<std::string>>(name, value, fits, "a list of strings");
    } else if (name == "repetition") {
      body.repetition = checked<bool>(name, value, value.is_boolean(), "true or false");
    } else if (name == "seed") {
      body.seed = checked<std::uint64_t>(name, value, value.is_number_unsigned(), "a whole number");
    } else {
      std::string& field = name == "position" ? body.position
                           : name == "level"  ? body.level
                                              : body.text.emplace();
      field = checked<std::string>(name, value, value.is_string(), "a string");
    }
  }
  return body;
}

}  // namespace morris
