#include "tools/cli/remedy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

#include "db/generate/folder_store.hpp"
#include "db/generate/resources.hpp"
#include "db/generate/schedule.hpp"
#include "db/generate/selection.hpp"
#include "morris/notation.hpp"
#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"
#include "tools/cli/output.hpp"

namespace morris {
namespace {

/// Any position of the subspace, since `solve --for` looks at nothing else.
std::string sample_position(const Game& game, const Subspace& subspace) {
  const Board& board = game.definition().board;
  Sides sides{0, 0, subspace.mover_hand, subspace.other_hand};
  for (std::uint32_t rank = 0; rank < binomial(board.size(), subspace.mover); ++rank) {
    sides.mover = subset_at(subspace.mover, rank);
    if (!is_impossible(game.definition(), sides)) break;
  }
  sides.other = deposit_bits(first_points(subspace.other), board.all() & ~sides.mover);
  return to_text(game, game.position(sides));
}

/// The broadest solve that covers the subspace and costs little more than the narrowest.
Remedy find_remedy(const Context& context, const Subspace& subspace) {
  const Definition& game = context.game.definition();
  const Folder folder(context.game, context.database);
  const Inventory inventory = take_inventory(folder);
  const bool packed = inventory.is_packed();

  // Whoever solved values without depths is not sent to solve all the depths for the sake of a value.
  const auto lacks_depths = [&](const auto& file) {
    return inventory.find({file.first.table, Content::depths}) == nullptr;
  };
  const bool lacks_values =
      std::ranges::any_of(files_of(game, reachable_subspaces(game, {subspace}), Depths::none),
                          [&](const FileId& file) { return inventory.find(file) == nullptr; });
  const bool values_alone = lacks_values && std::ranges::any_of(inventory.sound, lacks_depths);

  const int pieces = std::max(subspace.mover, subspace.other);
  const std::vector<std::pair<std::string, std::vector<Subspace>>> choices = {
      {" --for " + shell_word(sample_position(context.game, subspace)),
       reachable_subspaces(game, {subspace})},
      {fmt::format(" --up-to {}", pieces), endgame_subspaces(game, pieces)},
      {"", all_subspaces(game)}};
  Remedy remedy;
  std::optional<double> narrowest;
  for (const auto& [options, subspaces] : choices) {
    if (!std::ranges::binary_search(subspaces, subspace)) continue;
    const Schedule schedule = make_schedule(
        game, inventory, files_of(game, subspaces, values_alone ? Depths::none : Depths::all), packed);
    const double seconds =
        estimate_seconds(folder.index(), schedule, choose_kernels(), available_processors());
    narrowest = narrowest.value_or(seconds);
    if (seconds > 2 * *narrowest + 2) break;
    remedy = {command_text(context, "solve") + options + (values_alone ? " --depths none" : "") +
                  (packed ? " --packed" : ""),
              fmt::format("about {} and {}", format_duration(std::max(seconds, 0.1)),
                          format_bytes(estimate_disk(folder.index(), schedule).peak))};
  }
  return remedy;
}

}  // namespace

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

std::string command_text(const Context& context, const std::string& name) {
  std::string text = shell_word(context.program) + " " + name;
  if (!context.game_argument.empty()) text += " --game " + shell_word(context.game_argument);
  // The variable may have been set for this one command.
  const bool chosen = std::getenv("MORRIS_DB") !=
                      nullptr;  // NOLINT(concurrency-mt-unsafe): nothing here changes the environment
  if (chosen || !context.database_argument.empty()) text += " --db " + shell_word(context.database.string());
  return text;
}

Remedy remedy_for(const Context& context, const Subspace& subspace) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, Subspace>, Remedy> known;
  const std::scoped_lock lock(mutex);
  const std::pair key(context.database.string() + command_text(context, context.game.name()), subspace);
  if (!known.contains(key)) known.emplace(key, find_remedy(context, subspace));
  return known.at(key);
}

std::string describe_missing(const Context& context, const MissingTable& error,
                             std::optional<Subspace> asked) {
  const Definition& game = context.game.definition();
  const bool leads_there =
      asked && is_playable(game, *asked) &&
      (*asked == error.subspace() ||
       std::ranges::binary_search(reachable_subspaces(game, {*asked}), error.subspace()));
  const Remedy remedy = remedy_for(context, leads_there ? *asked : error.subspace());
  return fmt::format("{}. This builds it, in {}:\n  {}", error.what(), remedy.cost, remedy.command);
}

std::string describe_damage(const Context& context, const DamagedTable& error) {
  if (dynamic_cast<const WrongTable*>(&error) != nullptr) {
    return fmt::format(
        "{}, for the second time. This machine's memory may be faulty. The finished tables are good.",
        error.what());
  }
  if (dynamic_cast<const NewerTable*>(&error) != nullptr)
    return fmt::format("{}. A later release of morris reads it.", error.what());
  return fmt::format("{}. This rebuilds what is damaged:\n  {} --repair", error.what(),
                     command_text(context, "solve"));
}

}  // namespace morris
