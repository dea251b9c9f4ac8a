// What a route is given, and how it tells of a fault or a remedy without showing a path of this machine.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "morris/solve.hpp"
#include "tools/cli/arguments/context.hpp"
#include "tools/json/json.hpp"
#include "tools/serve/http.hpp"
#include "tools/serve/terminal.hpp"
#include "tools/serve/turns.hpp"

namespace morris {

struct ServedGame {
  Context context;
  Database database;
};

using Parameters = std::map<std::string, std::string, std::less<>>;

class Call {
 public:
  /// The default game comes first.
  Call(std::span<const ServedGame> games, const HttpRequest& request, Terminal& terminal, Turns& turns)
      : games_(games), chosen_(&games.front()), request_(request), terminal_(terminal), turns_(turns) {}

  /// Takes the parameters, and the game that they choose. Throws InputError, as do their readers.
  void read_target(std::string_view target);

  [[nodiscard]] std::optional<std::string> text(const std::string& parameter) const;
  [[nodiscard]] bool flag(const std::string& parameter) const;
  [[nodiscard]] std::optional<std::uint64_t> number(const std::string& parameter, std::uint64_t least,
                                                    std::uint64_t most) const;
  /// Its place among `choices`.
  [[nodiscard]] std::optional<std::size_t> choice(const std::string& parameter,
                                                  std::span<const std::string_view> choices) const;
  /// The parameter `position`.
  [[nodiscard]] Position position() const;

  [[nodiscard]] std::span<const ServedGame> games() const { return games_; }
  [[nodiscard]] const Game& game() const { return chosen_->context.game; }
  [[nodiscard]] std::string_view body() const { return request_.body; }
  /// Whether the client is known to be on another machine. One behind a proxy or a tunnel is not.
  [[nodiscard]] bool by_guest() const;
  /// Is cancelled once the client hangs up. It has one thread, since each connection has its own.
  [[nodiscard]] Job job() const { return {.threads = 1, .should_cancel = request_.abandoned}; }
  /// For work that takes much memory. The turn lasts as long as the call. Throws Cancelled.
  void wait_for_turn() const;

  /// As they are now: a solve or a repair may have run since the last request.
  [[nodiscard]] const Database& tables() const;
  /// The same, but a remedy then brings all that the position needs.
  const Database& tables_for(const Position& position);

  /// These hold no path, and the terminal is told what they leave out.
  [[nodiscard]] json::Fault fault(const std::exception& error) const;
  /// The solve that is `wanted`, under another move limit if one is given. Empty if its tables are there.
  [[nodiscard]] std::optional<RemedyText> remedy(const SolveOptions& wanted,
                                                 std::optional<int> move_limit = {}) const;

 private:
  [[nodiscard]] std::string without_paths(std::string cause) const;

  std::span<const ServedGame> games_;
  const ServedGame* chosen_;
  const HttpRequest& request_;
  Terminal& terminal_;
  Turns& turns_;
  mutable std::optional<Turns::Turn> turn_;
  Parameters parameters_;
  std::vector<Position> asked_;
};

}  // namespace morris
