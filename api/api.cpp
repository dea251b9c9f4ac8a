#include "api/api.hpp"

#include <array>

#include "api/body.hpp"
#include "api/routes.hpp"

namespace morris::api {
namespace {

struct Route {
  std::string_view path;
  std::string (*answer)(Request& request) = nullptr;
  /// The media types of the request's body and of the reply's.
  std::string_view takes;
  std::string_view gives = json_media_type;
};

constexpr std::array routes = {
    Route{"/api/games", get_games},
    Route{"/api/query", get_query},
    Route{.path = "/api/diagram", .answer = get_diagram, .gives = "image/svg+xml"},
    Route{"/api/stats", get_stats},
    Route{"/api/remedy", get_remedy},
    Route{"/api/puzzles", get_puzzles},
    Route{"/api/replay", post_replay, json_media_type},
    Route{"/api/move", post_move, json_media_type},
    Route{"/api/analyze", post_analyze, json_media_type},
    Route{"/api/pgn", post_pgn, json_media_type},
    Route{"/api/read", post_read, json_media_type},
    Route{"/api/decode", post_decode, "application/octet-stream"},
};

const Route* find_route(std::string_view path) {
  for (const Route& route : routes) {
    if (route.path == path) return &route;
  }
  return nullptr;
}

}  // namespace

std::optional<std::string_view> body_type_of(std::string_view route) {
  const Route* found = find_route(route);
  return found != nullptr ? std::optional(found->takes) : std::nullopt;
}

Reply handle(const Host& host, std::string_view route, const Parameters& parameters, std::string_view body) {
  const Route* found = find_route(route);
  if (found == nullptr) return {404, json::failure({.cause = "there is no " + std::string(route)})};
  Request request(host, parameters, body);
  try {
    request.choose_game();
    return {200, found->answer(request), found->gives};
  } catch (const Cancelled&) {
    throw;
  } catch (const TextTooLong& error) {
    return {413, json::failure({.cause = error.what()})};
  } catch (const std::exception& error) {
    const Fault fault = request.fault(error);
    return {fault.status == Exit::usage     ? 400
            : fault.status == Exit::missing ? 404
                                            : 500,
            json::failure(fault)};
  }
}

}  // namespace morris::api
