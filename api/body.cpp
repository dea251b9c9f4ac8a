#include "api/body.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "api/api.hpp"
#include "morris/notation.hpp"
#include "morris/text.hpp"

namespace morris::api {
namespace {

/// Checks a body while it is parsed, since a value takes many times its text's memory.
class BodyLimits {
 public:
  bool operator()(int depth, Json::parse_event_t event, const Json& value) {
    using Event = Json::parse_event_t;
    if (event == Event::object_end || event == Event::array_end) return true;
    if (depth > max_depth) throw InputError("the body is nested too deeply");
    if (++tokens_ > max_tokens) throw InputError("the body holds too many values");
    auto& [keys, values] = counts_.at(depth);
    if (event == Event::key && ++keys > max_keys) throw InputError("the body has too many fields");
    if (event != Event::key && ++values > max_line_plies)
      throw InputError(fmt::format("a line holds at most {} moves", max_line_plies));
    counts_.at(depth + 1) = {0, 0};
    if (value.is_string() && characters_in(value.get_ref<const std::string&>()) > max_file_bytes)
      throw TextTooLong(fmt::format("a text may hold at most {} characters", max_file_bytes));
    return true;
  }

 private:
  /// Each level of a tree is a variation, its steps, a step and that step's alternatives.
  static constexpr int max_depth = 1 + 4 * (max_variation_depth + 1);
  static constexpr std::size_t max_keys = 100;
  static constexpr std::size_t max_tokens = 250'000;

  static std::size_t characters_in(const std::string& text) {
    return std::ranges::count_if(text, [](unsigned char byte) { return byte >> 6 != 2; });
  }

  std::size_t tokens_ = 0;
  /// The keys and the values so far in the object or list that is open at each depth.
  std::array<std::pair<std::size_t, std::size_t>, max_depth + 2> counts_{};
};

}  // namespace

Json parse_body(std::string_view text) {
  try {
    BodyLimits limits;
    return Json::parse(text, std::ref(limits));
  } catch (const Json::parse_error& error) {
    throw InputError(fmt::format("the body is not JSON, at byte {}", error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError("the body holds a number that is too large");
  }
}

Fields::Fields(const Json& value, std::string_view what, std::initializer_list<std::string_view> allowed)
    : object_(value) {
  if (!value.is_object()) throw InputError(fmt::format("{} must be a JSON object", what));
  for (const auto& [name, member] : value.get_ref<const Json::object_t&>()) {
    if (std::ranges::count(allowed, name) == 0) {
      throw InputError(
          fmt::format("there is no field {}; the fields are {}", in_quotes(name), fmt::join(allowed, ", ")));
    }
  }
}

const Json* Fields::find(const char* name, Json::value_t type, const char* type_name) const {
  const auto found = object_.find(name);
  if (found == object_.end()) return nullptr;
  if (found->type() != type) throw InputError(fmt::format("'{}' must be {}", name, type_name));
  return &*found;
}

std::string Fields::text(const char* name, const std::string& fallback) const {
  const Json* value = find(name, Json::value_t::string, "a string");
  return value != nullptr ? value->get<std::string>() : fallback;
}

bool Fields::flag(const char* name) const {
  const Json* value = find(name, Json::value_t::boolean, "true or false");
  return value != nullptr && value->get<bool>();
}

std::optional<std::uint64_t> Fields::number(const char* name) const {
  const Json* value = find(name, Json::value_t::number_unsigned, "a whole number");
  return value != nullptr ? std::optional(value->get<std::uint64_t>()) : std::nullopt;
}

std::span<const Json> Fields::list(const char* name) const {
  const Json* value = find(name, Json::value_t::array, "a list");
  if (value == nullptr) return {};
  return value->get_ref<const Json::array_t&>();
}

std::vector<std::string> Fields::texts(const char* name) const {
  std::vector<std::string> texts;
  for (const Json& item : list(name)) {
    if (!item.is_string()) throw InputError(fmt::format("'{}' must be a list of strings", name));
    texts.push_back(item.get<std::string>());
  }
  return texts;
}

Fields Fields::object(const char* name, std::initializer_list<std::string_view> allowed) const {
  if (!has(name)) throw InputError(fmt::format("the field '{}' is needed", name));
  return {object_.at(name), in_quotes(name), allowed};
}

Position start_of(const Game& game, const Fields& body) {
  return parse_position(game, body.text("position", "start"));
}

}  // namespace morris::api
