// Best-first expectimax: we take our best move, and the opponent any likely one. The tree grows where it is
// most promising or least known, until a fixed amount of work is done.
#include "play/search/try_search.hpp"

#include <algorithm>
#include <cmath>

#include "db/remote/rounds.hpp"
#include "play/search/try_evaluation.hpp"

namespace morris {
namespace {

// In the units of `Search::work`: for the whole search, for the replies to all the first moves, and for those
// to a later one.
constexpr std::uint64_t budget = 3'500'000;
constexpr std::uint64_t first_allowance = 200'000;
constexpr std::uint64_t later_allowance = 8'000;
/// Keeps a tree that cannot grow from being walked for ever.
constexpr std::uint64_t step_work = 1'000;

/// A search that has guessed at remote tables strays further from the true one with each step.
constexpr int most_guessed_steps = 64;

/// Beyond the first move, only so many of ours are followed.
constexpr std::size_t followed_moves = 3;
/// What a chance is worth a turn later.
constexpr int later_percent = 95;
/// The weight of the exploration term, as in UCB1.
constexpr double exploration = 0.65;
/// For every hundred first replies that are chosen with care, so many are played blindly.
constexpr int careless_percent = 5;
/// Chances are rounded to so many steps, since finer differences mean nothing.
constexpr Chance chance_steps = 10'000;

struct ChanceNode;

/// A position after a likely reply that does not go wrong, in which we choose.
struct ChoiceNode {
  Node node;
  Chance likelihood = 0;
  Chance chance = 0;
  int visits = 0;
  /// Our moves that are followed. Empty until the node is visited.
  std::vector<ChanceNode> children;
};

/// A position after one of our moves, in which the opponent plays by its likelihoods.
struct ChanceNode {
  Node node;
  /// How often the opponent has faced it before.
  int repeats = 0;
  /// The chance that the very next move goes wrong, and that any does.
  Chance at_once = 0;
  Chance chance = 0;
  int visits = 1;
  std::vector<ChoiceNode> replies;

  // Whoever has found the answer once is likely to find it again, and the third time draws the game.
  void sum_up() {
    chance = at_once;
    for (const ChoiceNode& reply : replies) chance += reply.likelihood * reply.chance / certain;
    if (repeats > 0) chance = repeats == 1 ? chance / 4 : 0;
  }
};

class TrySearch {
 public:
  TrySearch(const Database& database, const Position& position, Outcome outcome,
            std::span<const Position> history)
      : game_(database.game().definition()), search_(game_), evaluation_(database, position, outcome) {
    // For a lost game a repetition is no harm.
    for (const Position& earlier : history.first(outcome == Outcome::draw ? history.size() : 0))
      (earlier.turn() == position.turn() ? ours_ : theirs_).push_back(earlier.sides());
  }

  std::vector<Try> run(const Node& root, std::span<const Move> moves) {
    std::vector<Try> tries;
    std::vector<ChanceNode> children;
    for (const Move move : moves) {
      const Try& counted = tries.emplace_back(count_replies(root, move));
      ChanceNode& made = children.emplace_back(chance_node(play(root, move), first_allowance / moves.size()));
      made.at_once +=
          certain * careless_percent / 100 * counted.losing_replies / std::max(1, counted.replies);
      made.sum_up();
    }
    try {
      int guessed_steps = 0;
      for (int visits = 1; search_.work() + evaluation_.work() + visits * step_work < budget; ++visits) {
        if (Rounds::is_guessing() && ++guessed_steps > most_guessed_steps) Rounds::stop_if_guessing();
        deepen(children, visits);
      }
    } catch (const MissingTable&) {  // NOLINT(bugprone-empty-catch): the estimates so far stand
    }
    for (std::size_t i = 0; i < tries.size(); ++i) {
      const Chance steps = children[i].chance * chance_steps * 100 / (100 + careless_percent) / certain;
      tries[i].chance = static_cast<double>(steps) / chance_steps;
    }
    return tries;
  }

 private:
  [[nodiscard]] Node play(const Node& node, Move move) const { return after(game_.rules, node, move); }

  Try count_replies(const Node& node, Move move) {
    Try counted;
    const Node next = play(node, move);
    for_each_legal_move(game_, next.sides, next.clock, [&](Move reply) {
      ++counted.replies;
      counted.losing_replies += evaluation_.improves(play(next, reply)) ? 1 : 0;
    });
    return counted;
  }

  ChanceNode chance_node(const Node& node, std::uint64_t allowance) {
    ChanceNode made{.node = node, .repeats = static_cast<int>(std::ranges::count(theirs_, node.sides))};
    if (is_out_of_time(game_.rules, node.clock)) return made;
    const int bonus = evaluation_.table_bonus(node.sides);
    for (const auto& [move, score, likelihood] : likely_moves(game_, search_, node, allowance)) {
      const Node next = play(node, move);
      if (evaluation_.improves(next)) {
        made.at_once += likelihood;
      } else if (std::ranges::count(ours_, next.sides) < 2) {
        made.replies.push_back({next, likelihood, evaluation_.estimate(next.sides, -score, bonus)});
      }
    }
    made.sum_up();
    return made;
  }

  /// Follows the move with the best chance, or one that is little known, and each reply as often as it is
  /// likely.
  void deepen(std::vector<ChanceNode>& children, int visits) {
    const auto log_visits = static_cast<double>(std::bit_width(static_cast<unsigned>(visits)));
    ChanceNode& tried = *std::ranges::max_element(children, {}, [&](const ChanceNode& some) {
      return some.chance + static_cast<Chance>(exploration * certain * std::sqrt(log_visits / some.visits));
    });
    ++tried.visits;
    if (tried.replies.empty()) return;
    ChoiceNode& reply = *std::ranges::max_element(
        tried.replies, {}, [](const ChoiceNode& some) { return some.likelihood / (1 + some.visits); });
    theirs_.push_back(tried.node.sides);
    if (reply.visits++ == 0) {
      expand(reply);
    } else if (!reply.children.empty()) {
      deepen(reply.children, reply.visits);
    }
    theirs_.pop_back();
    reply.chance = 0;
    for (const ChanceNode& next : reply.children)
      reply.chance = std::max(reply.chance, next.chance * later_percent / 100);
    tried.sum_up();
  }

  void expand(ChoiceNode& reply) {
    std::vector<std::pair<int, Node>> options;
    for_each_legal_move(game_, reply.node.sides, reply.node.clock, [&](Move move) {
      if (const Node next = play(reply.node, move); evaluation_.keeps(next))
        options.emplace_back(search_.score(next, 1), next);
    });
    std::ranges::stable_sort(options, {}, &std::pair<int, Node>::first);

    options.resize(std::min(options.size(), followed_moves));
    for (const auto& [score, next] : options) reply.children.push_back(chance_node(next, later_allowance));
  }

  const Definition& game_;
  Search search_;
  TryEvaluation evaluation_;
  /// The positions so far in which we were to move, and those in which the opponent was.
  std::vector<Sides> ours_;
  std::vector<Sides> theirs_;
};

}  // namespace

std::vector<Try> search_tries(const Database& database, const Position& position, std::span<const Move> moves,
                              Outcome outcome, std::span<const Position> history) {
  if (moves.empty()) return {};
  Rounds::stop_if_guessing();
  return TrySearch(database, position, outcome, history).run({position.sides(), position.clock()}, moves);
}

}  // namespace morris
