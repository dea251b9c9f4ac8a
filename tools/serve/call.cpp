#include "tools/serve/call.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "morris/notation.hpp"
#include "morris/text.hpp"
#include "tools/serve/hosts.hpp"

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

/// The context in which a client's commands are written.
Context with_placeholders(Context context) {
  context.program = "morris";
  if (!context.directory_argument.empty()) context.directory_argument = "DIR";
  if (!context.game_argument.empty() &&
      std::ranges::count(Game::built_in_names(), context.game_argument) == 0)
    context.game_argument = "FILE";
  return context;
}

void replace_path(std::string& text, const std::string& path, std::string_view placeholder) {
  // A bare name or the root would be found in text that is no path.
  if (path.size() < 2 || !path.starts_with('/')) return;
  for (std::size_t at = text.find(path); at != std::string::npos;
       at = text.find(path, at + placeholder.size()))
    text.replace(at, path.size(), placeholder);
}

std::string command_for_terminal(const RemedyText& remedy) {
  return "morris: a client asked for tables that are missing or damaged. " + remedy.sentence("builds them");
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

bool Call::by_guest() const { return !is_local(request_.reached) || !is_local(request_.host); }

void Call::wait_for_turn() const {
  if (!turn_) turn_.emplace(turns_, request_.abandoned);
}

const Database& Call::tables() const {
  chosen_->database.refresh();
  return chosen_->database;
}

const Database& Call::tables_for(const Position& position) {
  asked_.push_back(position);
  return tables();
}

std::string Call::without_paths(std::string cause) const {
  const Context& context = chosen_->context;
  replace_path(cause, chosen_->database.folder() / "", "");
  replace_path(cause, context.game_argument, "FILE");
  // A message may name a folder above the database, such as one that is in its way.
  std::array folders = {chosen_->database.folder(), context.directory.value_or("")};
  while (std::ranges::any_of(folders, &std::filesystem::path::has_relative_path)) {
    std::filesystem::path& longest =
        *std::ranges::max_element(folders, {}, [](const auto& folder) { return folder.native().size(); });
    replace_path(cause, longest, "DIR");
    longest = longest.has_relative_path() ? longest.parent_path() : "";
  }
  return cause;
}

// A proxy or a tunnel makes any client look local, so all are treated alike.
json::Fault Call::fault(const std::exception& error) const {
  const auto* ours = dynamic_cast<const Error*>(&error);
  // Planning a remedy reads the header of every file.
  if (dynamic_cast<const InputError*>(&error) == nullptr) wait_for_turn();
  const auto diagnose_in = [&](const Context& context) {
    return ours != nullptr ? diagnose(context, *ours, asked_) : Diagnosis{Exit::system, error.what()};
  };
  const Diagnosis found = diagnose_in(with_placeholders(chosen_->context));
  json::Fault shown{.status = found.status, .cause = without_paths(found.cause), .remedy = found.remedy};
  if (found.status == Exit::usage) return shown;
  // Only a client's own text has a reason to hold a slash. In any other cause it is part of an unknown path.
  if (shown.cause.find('/') != std::string::npos)
    shown.cause = "the tables cannot be read, and the terminal that runs the server says why";
  if (found.remedy) {
    terminal_.tell_once(found.remedy->command, [&] {
      return command_for_terminal(diagnose_in(chosen_->context).remedy.value_or(*found.remedy));
    });
  } else {
    terminal_.tell_once(found.cause, [&] { return "morris: " + found.cause; });
  }
  return shown;
}

std::optional<RemedyText> Call::remedy(const SolveOptions& wanted, std::optional<int> move_limit) const {
  wait_for_turn();
  const Context context = move_limit ? chosen_->context.with_move_limit(*move_limit) : chosen_->context;
  const Database database = context.open_required();
  const std::optional<Remedy> found = remedy_for(database, wanted);
  if (!found) {
    // Nor is there a remedy where nothing may be written. Asking for the tables then throws the cause.
    const auto is_over = [&](const Position& position) { return context.game.ending(position).has_value(); };
    if (std::ranges::none_of(wanted.positions, is_over)) solved_subspaces(database);
    return std::nullopt;
  }
  RemedyText shown = remedy_text(with_placeholders(context), *found);
  terminal_.tell_once(shown.command, [&] { return command_for_terminal(remedy_text(context, *found)); });
  return shown;
}

}  // namespace morris
