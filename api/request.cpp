#include "api/request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "morris/notation.hpp"

namespace morris::api {

void Request::choose_game() {
  const std::optional<std::string> name = text("game");
  if (!name) return;
  std::vector<std::string_view> names;
  for (const Database& database : host_.databases) names.emplace_back(database.game().name());
  const auto index = static_cast<std::size_t>(std::ranges::find(names, *name) - names.begin());
  if (index == names.size())
    throw InputError(fmt::format("there is no game '{}'; the games are {}", *name, fmt::join(names, ", ")));
  database_ = &host_.databases[index];
}

std::optional<std::string> Request::text(std::string_view name) const {
  const auto found = parameters_.find(name);
  return found == parameters_.end() ? std::nullopt : std::optional(found->second);
}

bool Request::flag(std::string_view name) const {
  constexpr std::array<std::string_view, 2> values = {"true", "false"};
  return choice(name, values) == std::size_t{0};
}

std::optional<std::uint64_t> Request::number(std::string_view name, std::uint64_t least,
                                             std::uint64_t most) const {
  const std::optional<std::string> digits = text(name);
  if (!digits) return std::nullopt;
  std::uint64_t value = 0;
  const char* end = digits->data() + digits->size();
  const auto read = std::from_chars(digits->data(), end, value);
  if (read.ec != std::errc() || read.ptr != end || value < least || value > most)
    throw InputError(
        fmt::format("the parameter '{}' must be a whole number from {} to {}", name, least, most));
  return value;
}

std::optional<std::size_t> Request::choice(std::string_view name,
                                           std::span<const std::string_view> choices) const {
  const std::optional<std::string> value = text(name);
  if (!value) return std::nullopt;
  const auto found = std::ranges::find(choices, *value);
  if (found != choices.end()) return found - choices.begin();
  throw InputError(fmt::format("the parameter '{}' must be {} or {}", name,
                               fmt::join(choices.first(choices.size() - 1), ", "), choices.back()));
}

std::optional<Color> Request::color(std::string_view name) const {
  const std::optional<std::size_t> index =
      choice(name, std::array{to_text(Color::black), to_text(Color::white)});
  if (!index) return std::nullopt;
  return *index == 0 ? Color::black : Color::white;
}

Position Request::position() const {
  const std::optional<std::string> given = text("position");
  if (!given) throw InputError("the parameter 'position' is needed");
  return parse_position(game(), *given);
}

std::string Request::with_players_named(const std::string& phrase) const {
  const std::optional<Color> first = color("first_player");
  return first ? name_players(*first, phrase) : phrase;
}

void Request::before_costly_work() const {
  if (host_.before_costly_work) host_.before_costly_work();
}

const Database& Request::tables() const {
  database_->refresh();
  return *database_;
}

const Database& Request::tables_for(const Position& position) {
  asked_.push_back(position);
  return tables();
}

Fault Request::fault(const std::exception& error) const {
  return host_.diagnose ? host_.diagnose(*database_, error, asked_) : Fault{status_of(error), error.what()};
}

}  // namespace morris::api
