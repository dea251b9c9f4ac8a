// The command line of a timing program, in which every option has a value.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <map>
#include <optional>
#include <string>

#include "morris/errors.hpp"

namespace morris::bench {

class Arguments {
 public:
  /// Throws InputError, with `usage`, for an option that is not among `names` or has no value.
  Arguments(int argc, char** argv, std::initializer_list<std::string_view> names, const char* usage)
      : usage_(usage) {
    for (int i = 1; i < argc; i += 2) {
      if (std::ranges::count(names, argv[i]) == 0 || i + 1 == argc) throw InputError(usage_);
      values_[argv[i]] = argv[i + 1];
    }
  }

  [[nodiscard]] std::optional<std::string> text(const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] std::string required(const std::string& name) const {
    if (!values_.contains(name)) throw InputError(usage_);
    return values_.at(name);
  }

  [[nodiscard]] std::optional<int> number(const std::string& name, int least, int most) const {
    const std::optional<std::string> digits = text(name);
    if (!digits) return std::nullopt;
    int value = 0;
    const char* end = digits->data() + digits->size();
    const auto [stop, error] = std::from_chars(digits->data(), end, value);
    if (error != std::errc() || stop != end || value < least || value > most)
      throw InputError(fmt::format("{} must be a whole number from {} to {}", name, least, most));
    return value;
  }

 private:
  const char* usage_;
  std::map<std::string, std::string> values_;
};

/// Returns what `body` does, or prints what it throws and returns 2.
template <class Body>
int exit_code_of(Body&& body) {
  try {
    return body();
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 2;
  }
}

}  // namespace morris::bench
