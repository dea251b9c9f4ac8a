// The computer's choice of a move.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "morris/rules.hpp"
#include "morris/text.hpp"
#include "play/search.hpp"

namespace morris {
namespace {

/// Easy takes a mill but sees no reply; Medium sees its next mill and blocks the opponent's.
constexpr std::array<SearchEffort, 3> efforts = {{{1, 1'000}, {3, 5'000}, {12, 50'000}}};

/// Keeps the moves that `merit` rates highest.
template <class Merit>
void keep_best(std::vector<Move>& moves, Merit&& merit) {
  if (moves.size() < 2) return;
  std::vector<Move> kept;
  int best = 0;
  for (const Move move : moves) {
    const int rating = merit(move);
    if (!kept.empty() && rating < best) continue;
    if (rating > best) kept.clear();
    best = rating;
    kept.push_back(move);
  }
  moves = std::move(kept);
}

int losing_replies(const Database& database, const Position& position) {
  const Game& game = database.game();
  return static_cast<int>(std::ranges::count_if(game.moves(position), [&](Move reply) {
    return database.outcome(game.play(position, reply)) == Outcome::win;
  }));
}

Move perfect_move(const Database& database, const Match& match, Random& random) {
  const Game& game = match.game();
  const Position& position = match.position();
  const Answer answer = database.query(position);
  const Value best = answer.moves.at(0).value;
  std::vector<Move> moves;
  for (const ScoredMove& scored : answer.moves) {
    if (scored.value == best) moves.push_back(scored.move);
  }
  if (best.outcome == Outcome::draw) {
    keep_best(moves, [&](Move move) { return losing_replies(database, game.play(position, move)); });
  } else if (!best.plies) {
    // Without depths, the tables keep the outcome and the search looks for the way forward.
    if (best.outcome == Outcome::win) {
      keep_best(moves, [&](Move move) {
        return -static_cast<int>(std::ranges::count(match.positions(), game.play(position, move)));
      });
    }
    return search(game, position, moves, efforts.back(), random).move;
  }
  return moves[random() % moves.size()];
}

}  // namespace

Level parse_level(std::string_view name) {
  const auto index = std::ranges::find(level_names, name) - level_names.begin();
  if (index == std::ssize(level_names)) {
    throw InputError(
        fmt::format("{} is not a level; the levels are {}", in_quotes(name), fmt::join(level_names, ", ")));
  }
  return static_cast<Level>(index);
}

Move choose_move(const Database& database, const Match& match, Level level, Random& random) {
  std::vector<Move> moves = match.game().moves(match.position());
  if (moves.empty()) throw InputError("the game is over");
  if (&match.game().definition() != &database.game().definition() &&
      rules_text(match.game()) != rules_text(database.game()))
    throw InputError("the match and the database are of different games");
  if (level == Level::perfect) return perfect_move(database, match, random);
  return search(match.game(), match.position(), std::move(moves), efforts.at(static_cast<std::size_t>(level)),
                random)
      .move;
}

}  // namespace morris
