// The routes of the JSON API, as docs/api.md describes them.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "morris/database.hpp"
#include "tools/cli/remedy.hpp"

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
};

struct Route {
  std::string_view path;
  bool takes_body = false;
  /// Returns JSON, or throws one of the library's errors.
  std::string (*answer)(const Call& call) = nullptr;
};

std::span<const Route> api_routes();

/// A table is missing, and this builds all that the request needs.
class Unsolved : public Error {
 public:
  Unsolved(const MissingTable& error, Remedy remedy) : Error(error.what()), remedy_(std::move(remedy)) {}

  [[nodiscard]] const Remedy& remedy() const { return remedy_; }

 private:
  Remedy remedy_;
};

std::string failure_json(std::string_view kind, std::string_view cause, const Remedy& remedy = {});

}  // namespace morris
