// What a route is given, and how it tells of a fault.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "tools/cli/context.hpp"
#include "tools/json/json.hpp"

namespace morris {

struct ServedGame {
  Context context;
  Database database;
};

using Parameters = std::map<std::string, std::string, std::less<>>;

class Call {
 public:
  /// The default game comes first. A guest may be on another machine, and is shown no path of this one.
  Call(std::span<const ServedGame> games, std::string_view body, bool by_guest)
      : games_(games), chosen_(&games.front()), body_(body), by_guest_(by_guest) {}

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
  [[nodiscard]] std::string_view body() const { return body_; }
  [[nodiscard]] bool by_guest() const { return by_guest_; }
  /// With the paths that this client may see.
  [[nodiscard]] Context context() const;

  /// As they are now: a solve or a repair may have run since the last request.
  [[nodiscard]] const Database& tables() const;
  /// The same, but a remedy then brings all that the position needs.
  const Database& tables_for(const Position& position);
  /// The same, but a remedy for a missing table then brings the whole game.
  const Database& all_tables();

  [[nodiscard]] json::Fault fault(const std::exception& error) const;

 private:
  std::span<const ServedGame> games_;
  const ServedGame* chosen_;
  std::string_view body_;
  bool by_guest_;
  Parameters parameters_;
  std::vector<Position> asked_;
  bool asked_all_ = false;
};

}  // namespace morris
