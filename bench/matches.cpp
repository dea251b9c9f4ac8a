// Seeded matches from the start: Perfect against every player, and each level against the one below.
// Usage: morris_matches DATABASE [GAME]. Fails if Perfect loses a game that it could hold, or a level wins
// under 60% of its decided games.
#include <fmt/format.h>

#include <atomic>

#include "morris/job.hpp"
#include "morris/play.hpp"

namespace morris {
namespace {

constexpr int games_per_match = 200;
/// Two players who cannot hurt each other may wander for long before a third repetition.
constexpr std::size_t max_plies = 200;

/// A level, or empty for a player who moves at random.
using Player = std::optional<Level>;

std::string_view name(Player player) {
  return player ? level_names.at(static_cast<std::size_t>(*player)) : "random";
}

/// The outcome for `player`. A game that is stopped counts as the tables value it for Perfect, and otherwise
/// as a draw.
Outcome play_game(const Database& database, Player player, Player opponent, Color color, Random random) {
  const Game& game = database.game();
  Match match(game, game.start());
  while (!match.result() && match.moves().size() < max_plies) {
    const Player mover = match.position().turn() == color ? player : opponent;
    const std::vector<Move> moves = game.moves(match.position());
    match.play(mover ? choose_move(database, match, *mover, random) : moves[random() % moves.size()]);
  }
  std::optional<Color> winner = match.result().value_or(Termination{}).winner();
  if (!match.result() && player == Level::perfect) {
    const Outcome outcome = database.outcome(match.position());
    if (outcome != Outcome::draw)
      winner = outcome == Outcome::win ? match.position().turn() : ~match.position().turn();
  }
  if (!winner) return Outcome::draw;
  return winner == color ? Outcome::win : Outcome::loss;
}

bool play_match(const Database& database, Player player, Player opponent) {
  std::array<std::atomic<int>, 3> outcomes{};
  run_in_parallel({}, games_per_match, [&](std::size_t seed) {
    const Color color = seed % 2 == 0 ? Color::black : Color::white;
    ++outcomes.at(static_cast<std::size_t>(play_game(database, player, opponent, color, Random(seed))));
  });
  const int losses = outcomes[0];
  const int wins = outcomes[2];
  fmt::print("{:<8} {:<8} {:>5} {:>5} {:>5}\n", name(player), name(opponent), wins, outcomes[1].load(),
             losses);
  if (player != Level::perfect) return wins > 0 && 10 * wins >= 6 * (wins + losses);
  return losses == 0 || database.outcome(database.game().start()) != Outcome::draw;
}

bool play_matches(const Database& database) {
  fmt::print("player   against    won drawn  lost\n");
  bool passed = play_match(database, Level::easy, std::nullopt);
  passed &= play_match(database, Level::medium, Level::easy);
  passed &= play_match(database, Level::hard, Level::medium);
  for (const Player opponent :
       std::array<Player, 5>{std::nullopt, Level::easy, Level::medium, Level::hard, Level::perfect}) {
    passed &= play_match(database, Level::perfect, opponent);
  }
  return passed;
}

}  // namespace
}  // namespace morris

int main(int argc, char** argv) {
  using namespace morris;
  try {
    if (argc < 2 || argc > 3) throw InputError("usage: morris_matches DATABASE [GAME]");
    return play_matches(Database(Game::built_in(argc > 2 ? argv[2] : "nine-mens-morris"), argv[1])) ? 0 : 1;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 2;
  }
}
