// Plays won positions of Nine Men's Morris to their end with the best moves of one database, against the
// longest defence of another, which has depths. Fails unless every game is won.
#include <chrono>

#include "bench/arguments.hpp"
#include "bench/random_positions.hpp"
#include "morris/database.hpp"
#include "morris/notation.hpp"
#include "solver/game/subspaces.hpp"

namespace morris::bench {
namespace {

constexpr const char* usage = "usage: morris_convert_bench --db DIR --against DIR [--games N]";
/// Shorter wins are mostly a row of captures, which need no guide.
constexpr int least_plies = 30;
constexpr std::size_t draws_per_game = 100;

class Games {
 public:
  Games(const Game& game, const Arguments& arguments)
      : game_(game),
        winner_(game, arguments.required("--db")),
        defender_(game, arguments.required("--against")) {}

  [[nodiscard]] bool is_long_win(const Position& position) const {
    const Value value = defender_.probe(position);
    return value.outcome == Outcome::win && value.plies >= least_plies;
  }

  /// Whether the side to move wins before a position comes again.
  bool converts(Position position) {
    for (std::set<Sides> seen; seen.insert(position.sides()).second;) {
      const auto start = std::chrono::steady_clock::now();
      const Answer answer = winner_.query(position);
      times_.emplace_back(std::chrono::steady_clock::now() - start);
      position = game_.play(position, answer.moves.at(0).move);
      const Answer defence = defender_.query(position);
      if (defence.value.outcome != Outcome::loss) return false;
      if (defence.moves.empty()) return true;
      position = game_.play(position, defence.moves.front().move);
    }
    return false;
  }

  void print_times() {
    std::ranges::sort(times_);
    fmt::print("{} moves: median {:.2f} ms, slowest {:.1f} ms\n", times_.size(),
               times_.at(times_.size() / 2).count(), times_.back().count());
  }

 private:
  const Game& game_;
  Database winner_;
  Database defender_;
  std::vector<std::chrono::duration<double, std::milli>> times_;
};

int run(const Arguments& arguments) {
  const Game game = Game::built_in("nine-mens-morris");
  const int wanted = arguments.number("--games", 1, 100'000).value_or(40);
  std::vector<Subspace> subspaces = game.subspaces();
  std::erase_if(subspaces, std::not_fn(has_empty_hands));
  Games games(game, arguments);
  int played = 0;
  int won = 0;
  for (const Position& position : random_positions(game, subspaces, draws_per_game * wanted)) {
    if (played == wanted || !games.is_long_win(position)) continue;
    ++played;
    if (games.converts(position)) {
      ++won;
    } else {
      fmt::print("not won: {}\n", to_text(game, position));
    }
  }
  fmt::print("{} of {} games are won\n", won, played);
  games.print_times();
  return won == wanted ? 0 : 1;
}

}  // namespace
}  // namespace morris::bench

int main(int argc, char** argv) {
  using namespace morris::bench;
  return exit_code_of([&] { return run(Arguments(argc, argv, {"--db", "--against", "--games"}, usage)); });
}
