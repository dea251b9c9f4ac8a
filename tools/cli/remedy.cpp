#include "tools/cli/remedy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "morris/notation.hpp"
#include "morris/record.hpp"
#include "morris/rules.hpp"
#include "morris/text.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/scope.hpp"

namespace morris {
namespace {

/// Quotes the text, if need be, so that a shell reads it as one word.
std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_./+:,").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string solve_command_line(const Context& context, const SolveOptions& options) {
  std::string text = shell_word(context.program) + " solve";
  const auto add = [&](std::string_view option, std::string_view value) {
    if (!value.empty()) text += fmt::format(" {} {}", option, shell_word(value));
  };
  add("--game", context.game_argument);
  if (context.move_limit != 0) add("--move-limit", std::to_string(context.move_limit));
  add("--db", context.directory_argument);
  if (options.up_to) add("--up-to", std::to_string(*options.up_to));
  for (const Position& position : options.positions)
    add("--for", position == context.game.start() ? "start" : to_text(context.game, position));
  if (options.depths != Depths::all && rules_of(context.game).move_limit == 0)
    add("--depths", depths_names.at(static_cast<std::size_t>(options.depths)));
  if (options.hands) text += " --hands";
  if (options.ranks) text += " --ranks";
  if (options.repair) text += " --repair";
  for (const Subspace& subspace : options.rebuild) add("--rebuild", to_text(subspace));
  return options.packed ? text + " --packed" : text;
}

Exit status_of(const Error& error) {
  if (dynamic_cast<const MissingTable*>(&error) != nullptr) return Exit::missing;
  if (dynamic_cast<const DamagedTable*>(&error) != nullptr) return Exit::damaged;
  return dynamic_cast<const InputError*>(&error) != nullptr ? Exit::usage : Exit::system;
}

template <class FindRemedy>
Diagnosis diagnose_with(const Context& context, const Error& error, FindRemedy&& find_remedy) {
  Diagnosis diagnosis{status_of(error), error.what()};
  if (diagnosis.status != Exit::missing && diagnosis.status != Exit::damaged) return diagnosis;
  if (!context.directory) return {Exit::usage, no_directory_message};
  if (const auto* damage = dynamic_cast<const DamagedTable*>(&error); damage && is_guide(damage->file()))
    return {diagnosis.status, fmt::format("{}. {}", diagnosis.cause, guide_advice)};
  try {
    if (const auto remedy = find_remedy(context.open(0))) diagnosis.remedy = remedy_text(context, *remedy);
  } catch (const Error& other) {
    // It must not take the place of the first.
    diagnosis.cause += fmt::format(" (no remedy could be found: {})", other.what());
  }
  return diagnosis;
}

}  // namespace

std::string RemedyText::sentence(std::string_view does) const {
  return fmt::format("This {}, in {}:\n  {}", does, cost, command);
}

RemedyText remedy_text(const Context& context, const Remedy& remedy) {
  return {solve_command_line(context, remedy.options), describe(remedy.cost)};
}

bool is_guide(const std::filesystem::path& file) { return file.extension().native().starts_with(".slow"); }

Diagnosis diagnose(const Context& context, const Error& error, const std::vector<Position>& asked) {
  return diagnose_with(context, error,
                       [&](const Database& database) { return remedy_for(database, error, asked); });
}

Diagnosis diagnose_whole_game(const Context& context, const Error& error) {
  if (status_of(error) != Exit::missing) return diagnose(context, error);
  return diagnose_with(context, error,
                       [](const Database& database) { return remedy_for(database, SolveOptions{}); });
}

std::string advice_text(const Advice& advice) {
  if (advice.value.empty()) return fmt::format("--notation takes {}", fmt::join(notation_names, ", "));
  return fmt::format("try --{} {}", advice.option, advice.value);
}

Failure explain(const Context& context, const Error& error, const std::vector<Position>& asked) {
  const auto [status, cause, remedy] = diagnose(context, error, asked);
  if (const auto* unread = dynamic_cast<const ReadError*>(&error); unread && unread->advice())
    return {status, fmt::format("{} ({})", cause, advice_text(*unread->advice()))};
  if (!remedy) return {status, cause};
  return {status, cause + ". " +
                      remedy->sentence(status == Exit::missing ? "builds it" : "rebuilds what is damaged")};
}

}  // namespace morris
