// How often Perfect wins from the start, with alternating colours, and how long its moves in drawn positions
// take. A third repetition draws, and so do 100 plies without a capture or a placement.
#include <fmt/format.h>

#include <chrono>
#include <mutex>
#include <set>

#include "bench/arguments.hpp"
#include "bench/engine.hpp"
#include "morris/job.hpp"
#include "tests/reference/plain_search.hpp"

namespace morris::bench {
namespace {

constexpr const char* usage =
    "usage: morris_tries_bench --db DIR [--game NAME] [--games N] [--seed N] [--threads N]\n"
    "         (--level LEVEL | --plies N | --engine COMMAND [--setup UCI_LINES])";

constexpr int max_quiet_plies = 100;

/// An opponent gives its move, or nothing to claim a draw.
using Opponent = std::function<std::optional<Move>(const Match&, Random&)>;

/// The best move by the plain search. Chance decides between equals.
Move plain_move(const Match& match, int plies, Random& random) {
  const PlainSearch search{match.game().definition()};
  std::vector<Move> best;
  int best_score = -search.win;
  for (const Move move : match.game().moves(match.position())) {
    const int score =
        -search.score(after(match.position().sides(), move), plies - 1, -search.win, 1 - best_score);
    if (score > best_score) best.clear();
    if (score >= best_score) best.push_back(move);
    best_score = std::max(best_score, score);
  }
  return best.at(random() % best.size());
}

Opponent make_opponent(const Arguments& arguments, const Database& database) {
  if (const auto plies = arguments.number("--plies", 1, 12))
    return [plies](const Match& match, Random& random) { return plain_move(match, *plies, random); };
  if (const auto level = arguments.text("--level")) {
    return [&database, level = parse_level(*level)](const Match& match, Random& random) {
      return choose_move(database, match, level, random);
    };
  }
  const auto engine = std::make_shared<Engine>(arguments.required("--engine"));
  engine->tell(arguments.text("--setup").value_or("ucinewgame"));
  return [engine](const Match& match, Random&) { return engine->move(match); };
}

struct Played {
  Outcome outcome = Outcome::draw;
  /// Whether the opponent ever gave the draw away.
  bool erred = false;
  std::vector<double> milliseconds;
  std::vector<Move> moves;
};

Played play_game(const Database& database, const Opponent& opponent, Color color, Random random) {
  Match match(database.game(), database.game().start(Color::white));
  Played played;
  for (int quiet = 0; !match.result() && quiet < max_quiet_plies;) {
    std::optional<Move> move;
    if (match.position().turn() == color) {
      const auto start = std::chrono::steady_clock::now();
      move = choose_move(database, match, Level::perfect, random);
      const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
      played.erred = database.outcome(match.position()) == Outcome::win;
      if (!played.erred) played.milliseconds.push_back(taken.count());
    } else {
      move = opponent(match, random);
    }
    if (!move) break;
    match.play(*move);
    quiet = move->from == no_point || move->take != no_point || match.position().capture_pending()
                ? 0
                : quiet + 1;
  }
  if (const auto winner = match.result().value_or(Termination{}).winner())
    played.outcome = winner == color ? Outcome::win : Outcome::loss;
  played.moves = match.moves();
  return played;
}

int run(const Arguments& arguments) {
  const Database database(Game::built_in(arguments.text("--game").value_or("nine-mens-morris")),
                          arguments.required("--db"));
  const int first_seed = arguments.number("--seed", 0, 1'000'000'000).value_or(0);
  std::vector<Played> games(arguments.number("--games", 1, 1'000'000).value_or(200));
  run_in_parallel(
      {.threads = arguments.number("--threads", 1, 1024).value_or(0)}, games.size(), [&](std::size_t number) {
        games[number] = play_game(database, make_opponent(arguments, database),
                                  number % 2 == 0 ? Color::white : Color::black, Random(first_seed + number));
      });

  std::vector<double> times;
  std::set<std::vector<Move>> distinct;
  for (const Played& played : games) {
    times.insert(times.end(), played.milliseconds.begin(), played.milliseconds.end());
    distinct.insert(played.moves);
  }
  std::ranges::sort(times);
  const auto ended = [&](Outcome outcome) { return std::ranges::count(games, outcome, &Played::outcome); };
  fmt::print("won {}, drawn {} ({} of them from a win), lost {}; {} different games\n", ended(Outcome::win),
             ended(Outcome::draw), std::ranges::count(games, true, &Played::erred) - ended(Outcome::win),
             ended(Outcome::loss), distinct.size());
  if (!times.empty()) {
    fmt::print("{} moves in drawn positions: median {:.1f} ms, 99% within {:.1f} ms, slowest {:.1f} ms\n",
               times.size(), times[times.size() / 2], times[times.size() * 99 / 100], times.back());
  }
  return ended(Outcome::loss) == 0 ? 0 : 1;
}

}  // namespace
}  // namespace morris::bench

int main(int argc, char** argv) {
  using namespace morris::bench;
  return exit_code_of([&] {
    return run(Arguments(
        argc, argv,
        {"--db", "--game", "--games", "--seed", "--threads", "--level", "--plies", "--engine", "--setup"},
        usage));
  });
}
