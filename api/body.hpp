// The JSON body of a request.
#pragma once

#include <initializer_list>

#include "api/json_value.hpp"

namespace morris::api {

using json::Json;

class TextTooLong : public InputError {
 public:
  using InputError::InputError;
};

/// Parses a body within the API's limits. Throws InputError, or TextTooLong.
Json parse_body(std::string_view text);

/// Reads an object of a body. Each function throws InputError for a field of the wrong type.
class Fields {
 public:
  /// `what` names the value in an error. Throws InputError unless it is an object of `allowed` fields alone.
  Fields(const Json& value, std::string_view what, std::initializer_list<std::string_view> allowed);

  [[nodiscard]] bool has(const char* name) const { return object_.contains(name); }
  [[nodiscard]] std::string text(const char* name, const std::string& fallback = "") const;
  [[nodiscard]] bool flag(const char* name) const;
  [[nodiscard]] std::optional<std::uint64_t> number(const char* name) const;
  /// A list that is absent is empty.
  [[nodiscard]] std::span<const Json> list(const char* name) const;
  [[nodiscard]] std::vector<std::string> texts(const char* name) const;
  /// The fields of an inner object, which is required.
  [[nodiscard]] Fields object(const char* name, std::initializer_list<std::string_view> allowed) const;

 private:
  /// Null if the field is absent.
  const Json* find(const char* name, Json::value_t type, const char* type_name) const;

  const Json& object_;
};

/// The position from which the line or the tree in a body starts.
Position start_of(const Game& game, const Fields& body);

}  // namespace morris::api
