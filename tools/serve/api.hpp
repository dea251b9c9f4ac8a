// The routes of the JSON API, as docs/api.md describes them.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "tools/cli/context.hpp"

namespace morris {

/// Games in a text that a request gives.
inline constexpr std::size_t max_request_games = 1000;

struct ServedGame {
  Context context;
  Database database;
};

using Parameters = std::map<std::string, std::string, std::less<>>;

struct Call {
  /// The default first.
  std::span<const ServedGame> games;
  const ServedGame& chosen;
  const Parameters& parameters;
  std::string_view body;
  /// A route notes here the position that it asks the tables about, so that a remedy brings all that it
  /// needs.
  std::vector<Position>& asked;
};

struct Route {
  std::string_view path;
  bool takes_body = false;
  /// Returns JSON, or throws one of the library's errors.
  std::string (*answer)(const Call& call) = nullptr;
};

std::span<const Route> api_routes();

}  // namespace morris
