#include "tools/cli/play_sample.hpp"

#include <fmt/format.h>

#include <utility>

#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/remedy.hpp"
#include "tools/json/json.hpp"

namespace morris {
namespace {

std::string csv_line(const Game& game, const PlayedPosition& played) {
  std::string optimal;
  for (const MoveIndex move : played.optimal) {
    if (!optimal.empty()) optimal += ' ';
    optimal += to_text(game, move_at(game, move));
  }
  return fmt::format("\"{}\",{},{}{},{},{},{}", to_text(game, played.position), to_text(played.value.outcome),
                     field_of(played.value.plies),
                     rules_of(game).move_limit != 0 ? ',' + field_of(played.value.to_capture) : "",
                     key_text(played.key), optimal, split_name(played));
}

}  // namespace

std::string key_text(std::uint64_t key) { return fmt::format("{:#018x}", key); }

const char* split_name(const PlayedPosition& played) { return played.for_testing ? "test" : "train"; }

void PlaySample::declare(Options& options) {
  const PlayOptions usual;
  options.flag("--from-play", chosen_, "Sample games instead: distinct positions, with their optimal moves");
  options.share(
      "--random-moves", random_moves_,
      fmt::format("The share of those games' moves that are random (default: {})", usual.random_moves));
  options.number("--game-plies", 1, max_game_plies, game_plies_,
                 fmt::format("Give up a game after N plies (default: {})", usual.game_plies));
  options.share(
      "--test-share", test_share_,
      fmt::format("The share of the positions that are for testing (default: {})", usual.test_share));
  options.choice("--keep", {"plies", "outcome"}, keep_, "What an optimal move must keep (default: plies)");
}

bool PlaySample::is_chosen() const {
  if (!chosen_ && (random_moves_ || game_plies_ || test_share_ || !keep_.empty()))
    throw InputError("--random-moves, --game-plies, --test-share and --keep need --from-play");
  return chosen_;
}

void PlaySample::write(const Context& context, std::uint64_t size, std::uint64_t seed, bool csv) const {
  PlayOptions options{.size = size, .seed = seed, .keep = keep_ == "outcome" ? Keep::outcome : Keep::plies};
  options.random_moves = random_moves_.value_or(options.random_moves);
  options.game_plies = static_cast<int>(game_plies_.value_or(options.game_plies));
  options.test_share = test_share_.value_or(options.test_share);

  const Game& game = context.game;
  const Database database = context.open_required(Database::default_cache_bytes);
  // Held back, so that a sample that cannot be drawn writes nothing.
  std::string header = csv ? fmt::format("position,value,plies{},key,optimal,split\n",
                                         rules_of(game).move_limit != 0 ? ",to_capture" : "")
                           : "";
  const auto write_line = [&](const PlayedPosition& played) {
    print(std::exchange(header, ""));
    print(csv ? csv_line(game, played) : json::played(game, played));
    print("\n");
  };
  try {
    const std::uint64_t found =
        sample_play(database, options, write_line, {.threads = context.threads, .note = print_message});
    print(header);
    if (found < size) {
      print_message(fmt::format("morris: there are only {} positions: {} games in a row brought no new one",
                                format_count(found), format_count(fruitless_games)));
    }
  } catch (const MissingTable& error) {
    report_failure(explain(context, error, {game.start()}));
  }
}

}  // namespace morris
