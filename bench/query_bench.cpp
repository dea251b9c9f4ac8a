// Times single queries on random positions of Nine Men's Morris, or prints such positions for `query
// --batch`. With --against, fails unless a second database gives every answer too.
#include <chrono>
#include <numeric>

#include "bench/arguments.hpp"
#include "bench/random_positions.hpp"
#include "morris/database.hpp"
#include "morris/notation.hpp"

namespace morris::bench {
namespace {

constexpr const char* usage = "usage: morris_query_bench --db DIR [--against DIR] | --positions N";
constexpr std::size_t timed_queries = 1000;
constexpr int max_positions = 10'000'000;

/// The database starts with no table open and an empty cache, as in a fresh process.
std::vector<Answer> time_queries(const Database& database, const std::vector<Position>& positions) {
  using Clock = std::chrono::steady_clock;
  std::vector<Answer> answers;
  std::vector<double> times;
  for (const Position& position : positions) {
    const Clock::time_point start = Clock::now();
    Answer answer = database.query(position);
    times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    answers.push_back(std::move(answer));
  }
  const Position& slowest = positions[std::ranges::max_element(times) - times.begin()];
  std::ranges::sort(times);
  fmt::print("{} queries: mean {:.3f} ms, median {:.3f} ms, slowest {:.3f} ms\nslowest: {}\n", times.size(),
             std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()),
             times[times.size() / 2], times.back(), to_text(database.game(), slowest));
  return answers;
}

bool agrees(const Database& database, const std::vector<Position>& positions,
            const std::vector<Answer>& answers) {
  std::size_t equal = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (database.query(positions[i]) == answers[i]) {
      ++equal;
    } else {
      fmt::print("differs: {}\n", to_text(database.game(), positions[i]));
    }
  }
  fmt::print("{} of {} answers are equal in both databases\n", equal, positions.size());
  return equal == positions.size();
}

int run(const Arguments& arguments) {
  const Game game = Game::built_in("nine-mens-morris");
  if (const auto wanted = arguments.number("--positions", 1, max_positions)) {
    for (const Position& position : random_positions(game, game.subspaces(), *wanted))
      fmt::print("{}\n", to_text(game, position));
    return 0;
  }
  const std::vector<Position> positions = random_positions(game, game.subspaces(), timed_queries);
  const std::vector<Answer> answers = time_queries(Database(game, arguments.required("--db")), positions);
  const std::optional<std::string> other = arguments.text("--against");
  return !other || agrees(Database(game, *other), positions, answers) ? 0 : 1;
}

}  // namespace
}  // namespace morris::bench

int main(int argc, char** argv) {
  using namespace morris::bench;
  return exit_code_of(
      [&] { return run(Arguments(argc, argv, {"--db", "--positions", "--against"}, usage)); });
}
