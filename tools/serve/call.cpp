#include "tools/serve/call.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "morris/notation.hpp"
#include "morris/text.hpp"
#include "tools/serve/http.hpp"

namespace morris {
namespace {

std::string percent_decode(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    if (text.front() != '%') {
      decoded += text.front() == '+' ? ' ' : text.front();
      text.remove_prefix(1);
      continue;
    }
    std::uint8_t byte = 0;
    if (text.size() < 3 || std::from_chars(&text[1], &text[2] + 1, byte, 16).ptr != &text[2] + 1) {
      throw InputError("a % in the query must be followed by two hexadecimal digits");
    }
    decoded += static_cast<char>(byte);
    text.remove_prefix(3);
  }
  return decoded;
}

/// A value runs from the first `=`, since position text holds more of them.
Parameters parse_query(std::string_view target) {
  Parameters parameters;
  for (target.remove_prefix(before(target, '?').size()); !target.empty();) {
    const std::string_view pair = before(target.substr(1), '&');
    target.remove_prefix(1 + pair.size());
    if (pair.empty()) continue;
    const std::string_view name = before(pair, '=');
    const std::string_view value = pair.substr(std::min(name.size() + 1, pair.size()));
    if (!parameters.emplace(percent_decode(name), percent_decode(value)).second) {
      throw InputError(fmt::format("the parameter '{}' is given twice", name));
    }
  }
  return parameters;
}

/// The library's messages name folders, and so may the system's.
std::string cause_without_paths(const std::exception& error) {
  if (dynamic_cast<const InputError*>(&error) != nullptr) return error.what();
  if (const auto* missing = dynamic_cast<const MissingTable*>(&error))
    return fmt::format("the database lacks a table of subspace {}", to_text(missing->subspace()));
  if (const auto* damage = dynamic_cast<const DamagedTable*>(&error))
    return fmt::format("the file {} is damaged", damage->file().filename().string());
  return "the server could not read its tables, or ran out of memory";
}

}  // namespace

void Call::read_target(std::string_view target) {
  parameters_ = parse_query(target);
  const std::optional<std::string> name = text("game");
  if (!name) return;
  std::vector<std::string_view> names;
  for (const ServedGame& served : games_) names.emplace_back(served.context.game.name());
  const auto place = static_cast<std::size_t>(std::ranges::find(names, *name) - names.begin());
  if (place == names.size())
    throw InputError(fmt::format("there is no game '{}'; the games are {}", *name, fmt::join(names, ", ")));
  chosen_ = &games_[place];
}

std::optional<std::string> Call::text(const std::string& parameter) const {
  const auto found = parameters_.find(parameter);
  return found == parameters_.end() ? std::nullopt : std::optional(found->second);
}

bool Call::flag(const std::string& parameter) const {
  constexpr std::array<std::string_view, 2> values = {"true", "false"};
  return choice(parameter, values) == std::size_t{0};
}

std::optional<std::uint64_t> Call::number(const std::string& parameter, std::uint64_t least,
                                          std::uint64_t most) const {
  const std::optional<std::string> digits = text(parameter);
  if (!digits) return std::nullopt;
  std::uint64_t value = 0;
  const char* end = digits->data() + digits->size();
  const auto read = std::from_chars(digits->data(), end, value);
  if (read.ec != std::errc() || read.ptr != end || value < least || value > most) {
    throw InputError(
        fmt::format("the parameter '{}' must be a whole number from {} to {}", parameter, least, most));
  }
  return value;
}

std::optional<std::size_t> Call::choice(const std::string& parameter,
                                        std::span<const std::string_view> choices) const {
  const std::optional<std::string> value = text(parameter);
  if (!value) return std::nullopt;
  const auto found = std::ranges::find(choices, *value);
  if (found != choices.end()) return found - choices.begin();
  throw InputError(fmt::format("the parameter '{}' must be {} or {}", parameter,
                               fmt::join(choices.first(choices.size() - 1), ", "), choices.back()));
}

Position Call::position() const {
  const std::optional<std::string> given = text("position");
  if (!given) throw InputError("the parameter 'position' is needed");
  return parse_position(game(), *given);
}

Context Call::context() const {
  Context shown = chosen_->context;
  if (!by_guest_) return shown;
  shown.program = "morris";
  if (!shown.directory_argument.empty()) shown.directory_argument = "DIR";
  if (!shown.game_argument.empty() && std::ranges::count(Game::built_in_names(), shown.game_argument) == 0)
    shown.game_argument = "FILE";
  return shown;
}

const Database& Call::tables() const {
  chosen_->database.refresh();
  return chosen_->database;
}

const Database& Call::tables_for(const Position& position) {
  asked_.push_back(position);
  return tables();
}

const Database& Call::all_tables() {
  asked_all_ = true;
  return tables();
}

json::Fault Call::fault(const std::exception& error) const {
  const auto* ours = dynamic_cast<const Error*>(&error);
  Diagnosis found{Exit::system, error.what()};
  if (ours != nullptr)
    found = asked_all_ ? diagnose_whole_game(context(), *ours) : diagnose(context(), *ours, asked_);
  return {.status = found.status,
          .cause = by_guest_ ? cause_without_paths(error) : found.cause,
          .remedy = found.remedy};
}

}  // namespace morris
