// What a route is given: its parameters, its body, and the game and tables that they choose.
#pragma once

#include "api/api.hpp"

namespace morris::api {

/// The readers of parameters throw InputError.
class Request {
 public:
  Request(const Host& host, const Parameters& parameters, std::string_view body)
      : host_(host), parameters_(parameters), body_(body), database_(&host.databases.front()) {}

  /// Applies the parameter `game`.
  void choose_game();

  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint64_t> number(std::string_view name, std::uint64_t least,
                                                    std::uint64_t most) const;
  /// The index of the parameter's value among `choices`.
  [[nodiscard]] std::optional<std::size_t> choice(std::string_view name,
                                                  std::span<const std::string_view> choices) const;
  [[nodiscard]] std::optional<Color> color(std::string_view name) const;
  /// The parameter `position`, which is required.
  [[nodiscard]] Position position() const;
  /// Applies the parameter `first_player` to a phrase: that colour becomes "the first player", and the other
  /// "the second player".
  [[nodiscard]] std::string with_players_named(const std::string& phrase) const;

  [[nodiscard]] const Host& host() const { return host_; }
  [[nodiscard]] const Game& game() const { return database_->game(); }
  [[nodiscard]] std::string_view body() const { return body_; }
  /// A job of one thread, since a server gives each request its own.
  [[nodiscard]] Job job() const { return {.threads = 1, .should_cancel = host_.should_cancel}; }
  void before_costly_work() const;

  /// The game's tables, refreshed, since a solve or a repair may have run since the last request.
  [[nodiscard]] const Database& tables() const;
  /// The game's tables. If one is missing, the remedy will bring all that this position needs.
  const Database& tables_for(const Position& position);

  /// An error as the client is to see it.
  [[nodiscard]] Fault fault(const std::exception& error) const;

 private:
  const Host& host_;
  const Parameters& parameters_;
  std::string_view body_;
  const Database* database_;
  std::vector<Position> asked_;
};

}  // namespace morris::api
