// Plays won positions to their end against the longest defence of a database that has depths. The winner is
// another database's best move, or a UCI engine. Fails unless every game is won.
#include <chrono>

#include "bench/arguments.hpp"
#include "bench/engine.hpp"
#include "bench/random_positions.hpp"
#include "morris/database.hpp"
#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "solver/game/subspaces.hpp"

namespace morris::bench {
namespace {

constexpr const char* usage =
    "usage: morris_convert_bench (--db DIR | --engine COMMAND) --against DIR [--game NAME] [--games N] "
    "[--plies N] [--move-limit N]";
/// Shorter wins are mostly a row of captures, which need no guide.
constexpr int usual_least_plies = 30;
constexpr std::size_t draws_per_game = 1000;

class Games {
 public:
  Games(const Game& game, const Arguments& arguments)
      : game_(game),
        defender_(game, arguments.required("--against")),
        least_plies_(arguments.number("--plies", 1, max_move_limit).value_or(usual_least_plies)),
        // A player that wanders has to be stopped somewhere.
        limit_(arguments.number("--move-limit", 1, max_move_limit).value_or(max_move_limit)) {
    if (const auto command = arguments.text("--engine")) {
      engine_.emplace(*command);
      if (arguments.text("--move-limit"))
        engine_->tell(fmt::format("setoption name NMoveRule value {}", limit_));
    } else {
      winner_.emplace(game, arguments.required("--db"));
    }
  }

  /// Whether the position is a long win that the limit cannot take away.
  [[nodiscard]] bool is_long_win(const Position& position) const {
    const Value value = defender_.probe(position);
    return value.outcome == Outcome::win && value.plies >= least_plies_ && value.plies <= limit_;
  }

  /// Plays until the rules, a third repetition or the limit end the game, or the win is thrown away.
  Match play(const Position& start) {
    Match match(game_, start);
    while (!match.result() && match.position().clock() < limit_) {
      if (match.position().turn() != start.turn()) {
        const Answer defence = defender_.query(match.position());
        if (defence.value.outcome != Outcome::loss) break;
        match.play(defence.moves.front().move);
        continue;
      }
      const auto asked = std::chrono::steady_clock::now();
      const std::optional<Move> move =
          engine_ ? engine_->move(match) : winner_->query(match.position()).moves.at(0).move;
      times_.emplace_back(std::chrono::steady_clock::now() - asked);
      if (!move) break;
      match.play(*move);
    }
    return match;
  }

  void print_times() {
    if (times_.empty()) return;
    std::ranges::sort(times_);
    fmt::print("{} moves: median {:.2f} ms, slowest {:.1f} ms\n", times_.size(),
               times_.at(times_.size() / 2).count(), times_.back().count());
  }

 private:
  const Game& game_;
  Database defender_;
  int least_plies_;
  int limit_;
  std::optional<Database> winner_;
  std::optional<Engine> engine_;
  std::vector<std::chrono::duration<double, std::milli>> times_;
};

bool outlasts_fifty_moves(const Match& match) {
  return std::ranges::any_of(match.tree().moves, [](const RecordedMove& played) {
    return played.before.clock() >= fifty_move_rule;
  });
}

int run(const Arguments& arguments) {
  const Game game = Game::built_in(arguments.text("--game").value_or("nine-mens-morris"));
  const int wanted = arguments.number("--games", 1, 10'000).value_or(40);
  std::vector<Subspace> subspaces = game.subspaces();
  std::erase_if(subspaces, std::not_fn(has_empty_hands));
  Games games(game, arguments);
  int played = 0;
  int won = 0;
  int slow = 0;
  for (const Position& position : random_positions(game, subspaces, draws_per_game * wanted)) {
    if (played == wanted || !games.is_long_win(position)) continue;
    ++played;
    const Match match = games.play(position);
    const std::optional<Termination> result = match.result();
    if (result && result->winner() == position.turn()) {
      ++won;
      slow += outlasts_fifty_moves(match) ? 1 : 0;
    } else {
      fmt::print("not won in {} plies: {}\n", match.moves().size(), to_text(game, position));
    }
  }
  fmt::print("{} of {} games are won, {} of them with over {} quiet plies in a row\n", won, played, slow,
             fifty_move_rule);
  games.print_times();
  return won == wanted ? 0 : 1;
}

}  // namespace
}  // namespace morris::bench

int main(int argc, char** argv) {
  using namespace morris::bench;
  return exit_code_of([&] {
    return run(Arguments(argc, argv,
                         {"--db", "--engine", "--against", "--game", "--games", "--plies", "--move-limit"},
                         usage));
  });
}
