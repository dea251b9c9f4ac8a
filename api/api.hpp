// The API of docs/api.md as a function. It needs no socket, no command line and no solver.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "api/fault.hpp"
#include "morris/solve.hpp"

namespace morris::api {

inline constexpr std::size_t max_line_plies = 2000;
inline constexpr std::size_t max_games = 1000;
inline constexpr std::size_t max_puzzles = 20;
/// A file's bytes, and so the characters of a text, whatever its encoding was.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 20;
/// Room for the longest text with each character written as \uXXXX, and for the other fields.
inline constexpr std::size_t max_json_bytes = 6 * max_file_bytes + 4096;

inline constexpr std::string_view json_media_type = "application/json";

/// What the program that runs the API provides for a request. Only the databases are needed.
struct Host {
  /// One for each game. The first is the default.
  std::span<const Database> databases;
  /// Words an error for the client, and adds its remedy. `asked` is as for `remedy_for`.
  std::function<Fault(const Database&, const std::exception&, const std::vector<Position>& asked)> diagnose;
  /// The command for a solve, under another move limit if one is given. Empty if its tables are there.
  std::function<std::optional<RemedyText>(const Database&, const SolveOptions&, std::optional<int> limit)>
      remedy;
  /// Called before work that takes much memory, so that a server can limit how much of it runs at once.
  std::function<void()> before_costly_work;
  /// As in `Job`.
  std::function<bool()> should_cancel;
  /// Whether the client is known to be on another machine, where it cannot run a remedy.
  bool guest = false;
};

using Parameters = std::map<std::string, std::string, std::less<>>;

struct Reply {
  /// As HTTP numbers it.
  int status = 200;
  std::string body;
  std::string_view type = json_media_type;
};

/// Answers a request to a route such as "/api/query". Every failure is a reply, except that it throws
/// Cancelled. Any number of threads may call it.
Reply handle(const Host& host, std::string_view route, const Parameters& parameters,
             std::string_view body = {});

/// The media type of a route's body, which is empty for a GET. Nothing if there is no such route.
std::optional<std::string_view> body_type_of(std::string_view route);

}  // namespace morris::api
