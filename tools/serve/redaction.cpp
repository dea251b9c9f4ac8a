#include "tools/serve/redaction.hpp"

#include <algorithm>
#include <array>

#include "morris/stats.hpp"

namespace morris {
namespace {

/// The context in which a client's commands are written.
Context with_placeholders(Context context) {
  context.program = "morris";
  if (!context.directory_argument.empty()) context.directory_argument = "DIR";
  if (!context.game_argument.empty() &&
      std::ranges::count(Game::built_in_names(), context.game_argument) == 0)
    context.game_argument = "FILE";
  return context;
}

void replace_path(std::string& text, const std::filesystem::path& place, std::string_view placeholder) {
  // A bare name or the root would be found in text that is no path.
  if (!place.has_root_directory() || !place.has_relative_path()) return;
  const std::string path = place.string();
  for (std::size_t at = text.find(path); at != std::string::npos;
       at = text.find(path, at + placeholder.size()))
    text.replace(at, path.size(), placeholder);
}

std::string without_paths(const Context& context, const Database& database, std::string cause) {
  replace_path(cause, database.folder() / "", "");
  replace_path(cause, context.game_argument, "FILE");
  // A message may name a folder above the database, such as one that is in its way.
  std::array folders = {database.folder(), context.directory.value_or("")};
  while (std::ranges::any_of(folders, &std::filesystem::path::has_relative_path)) {
    std::filesystem::path& longest =
        *std::ranges::max_element(folders, {}, [](const auto& folder) { return folder.native().size(); });
    replace_path(cause, longest, "DIR");
    longest = longest.has_relative_path() ? longest.parent_path() : "";
  }
  return cause;
}

std::string command_for_terminal(const RemedyText& remedy) {
  return "morris: a client asked for tables that are missing or damaged. " + remedy.sentence("builds them");
}

}  // namespace

api::Fault redacted_fault(const Context& context, const Database& database, const std::exception& error,
                          const std::vector<Position>& asked, Terminal& terminal) {
  const api::Fault found = diagnose(with_placeholders(context), error, asked);
  api::Fault shown{found.status, without_paths(context, database, found.cause), found.remedy};
  if (found.status == Exit::usage) return shown;
  // Only a client's own text has a reason to hold a slash. In any other cause it is part of an unknown path.
  const std::string separators = {'/', static_cast<char>(std::filesystem::path::preferred_separator)};
  if (shown.cause.find_first_of(separators) != std::string::npos)
    shown.cause = "the tables cannot be read, and the terminal that runs the server says why";
  if (found.remedy) {
    terminal.tell_once(found.remedy->command, [&] {
      return command_for_terminal(diagnose(context, error, asked).remedy.value_or(*found.remedy));
    });
  } else {
    terminal.tell_once(found.cause, [&] { return "morris: " + found.cause; });
  }
  return shown;
}

std::optional<RemedyText> redacted_remedy(const Context& context, const SolveOptions& wanted,
                                          Terminal& terminal) {
  const Database database = context.open_required();
  const std::optional<Remedy> found = remedy_for(database, wanted);
  if (!found) {
    // There is no remedy either where nothing may be written. Asking for the tables then throws the cause.
    const auto is_over = [&](const Position& position) { return context.game.moves(position).empty(); };
    if (std::ranges::none_of(wanted.positions, is_over)) solved_subspaces(database);
    return std::nullopt;
  }
  RemedyText shown = remedy_text(with_placeholders(context), *found);
  terminal.tell_once(shown.command, [&] { return command_for_terminal(remedy_text(context, *found)); });
  return shown;
}

}  // namespace morris
