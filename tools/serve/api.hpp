// The routes of the API, as docs/api.md describes them.
#pragma once

#include "tools/serve/call.hpp"
#include "tools/serve/http.hpp"

namespace morris {

inline constexpr std::size_t max_request_puzzles = 20;

struct Route {
  std::string_view path;
  /// Throws the library's errors.
  std::string (*answer)(Call& call) = nullptr;
  /// The type of a POST's body. Empty for a GET.
  std::string_view takes;
  std::string_view gives = json_type;
  /// Whether it takes so much memory that it has to wait its turn.
  bool costly = false;
};

std::span<const Route> api_routes();

}  // namespace morris
