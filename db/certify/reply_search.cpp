// The cost of a reply is a weighted sum of logarithms, in integers so that every machine chooses alike. The
// weights were tuned on Nine Men's Morris.
#include "db/certify/reply_search.hpp"

#include <bit>
#include <climits>
#include <stdexcept>

#include "db/certify/certificate.hpp"
#include "solver/game/moves.hpp"
#include "solver/retrograde/arena.hpp"

namespace morris {
namespace {

/// Rows in which most positions are held, and rows that are in use, draw many lines of play together.
constexpr int odds_weight = 4;
constexpr int use_weight = 1;
/// A reply is cheap if the opponent then has few moves that bring new obligations.
constexpr int novelty_weight = 10;
/// A capture by the opponent counts as so many new moves.
constexpr int capture_novelty = 3;
/// A quick win ends a line before the opponent's pieces can spread. A draw counts as a win of `draw_depth`
/// moves.
constexpr int depth_weight = 15;
constexpr int draw_depth = 32;
/// A capture of the defender's leaves fewer pieces to spread, and a choice of positions in which to do so.
constexpr int mill_bonus = 160;

/// The binary logarithm in sixteenths, with a straight line between the powers of two.
constexpr int log_16ths(std::uint32_t number) {
  const int whole = static_cast<int>(std::bit_width(number)) - 1;
  return 16 * (whole - 1) + static_cast<int>(number << 4 >> whole);
}

}  // namespace

Target::Target(const Subspace& its_subspace, const TableShape& its_shape, std::vector<std::uint64_t> held,
               const Tables::Open* its_losses, EntrySet& its_listed, Obligations& its_owed)
    : subspace(its_subspace),
      shape(its_shape),
      holds(std::move(held)),
      log_odds(shape.rows),
      losses(its_losses),
      listed(its_listed),
      owed(its_owed),
      harvests(shape.rows) {
  parallel_for_rows(shape.rows, [&](std::uint32_t row) {
    const auto marked = static_cast<std::uint32_t>(count_bits({&hold_word({row, 0}), shape.row_words()}));
    log_odds[row] = log_16ths(2 * marked + 1) - log_16ths(2 * (shape.columns - marked) + 1);
  });
}

void Target::list(const Definition& game, const RowImage& image, Bitboard opponent) {
  const Sides position = sides(image, opponent);
  listed.insert(image.entry(opponent));
  harvests[image.row].keys.push_back(lower_key(position));
  for_each_move(game, position, [&](Move move) {
    const Sides next = after(position, move);
    if (move.take == no_point) return owed.add(image, image.least(next.other));
    harvests[image.row].after_captures.push_back(next);
  });
}

std::vector<Reply> replies_from(const Definition& game, const Index& index, Bitboard defender, int hand) {
  std::vector<Reply> replies;
  const auto arrive = [&](Bitboard standing, Bitboard targets) {
    for (const Point to : Points(targets & ~defender))
      replies.push_back({{index, standing | bit(to)}, bit(to), game.board.mills_closed(standing, to) > 0});
  };
  if (hand > 0) arrive(defender, game.board.all());
  const bool flies = game.rules.flies(count(defender), hand);
  for (const Point from : Points(hand > 0 ? 0 : defender))
    arrive(defender & ~bit(from), flies ? game.board.all() : game.board.neighbours(from));
  return replies;
}

/// Whether `visit(candidate)` is true of a position that the reply leads to.
template <class Visit>
bool ReplySearch::any_result(const Reply& reply, Bitboard opponent, Visit&& visit) const {
  const auto visit_image = [&](Bitboard left) {
    const Bitboard image = reply.to.of(left);
    return visit(Candidate{&reply, image, reply.to.entry(image)});
  };
  if ((opponent & reply.arrival) != 0) return false;
  if (!reply.closes_mill) return visit_image(opponent);
  for (const Point taken : Points(takeable(game_, opponent))) {
    if (visit_image(opponent & ~bit(taken))) return true;
  }
  return false;
}

void ReplySearch::meet(std::vector<Bitboard> unmet, std::span<Reply> replies) {
  const auto wins = [&](const Reply& reply) { return reply.closes_mill && targets_.size() == 1; };
  for (Reply& reply : replies) {
    if (wins(reply)) {
      reply.cost = INT_MIN;
      continue;
    }
    const Target& target = target_of(reply);
    reply.cost = -odds_weight * target.log_odds[reply.to.row] -
                 use_weight * log_16ths(1 + target.listed.count_in(reply.to.row)) -
                 (reply.closes_mill ? mill_bonus : 0);
  }
  std::ranges::stable_sort(replies, {}, &Reply::cost);

  // Most obligations have a listed reply already. Trying one reply on them all keeps its row in the cache.
  for (; !replies.empty() && wins(replies.front()); replies = replies.subspan(1))
    std::erase_if(unmet, [&](Bitboard opponent) { return (opponent & replies.front().arrival) == 0; });
  for (const Reply& reply : replies) {
    const EntrySet& listed = target_of(reply).listed;
    if (listed.count_in(reply.to.row) == 0) continue;
    std::erase_if(unmet, [&](Bitboard opponent) {
      return any_result(reply, opponent,
                        [&](const Candidate& result) { return listed.contains(result.entry); });
    });
  }
  for (const Bitboard opponent : unmet) list_best(opponent, replies);
}

/// Lists the cheapest reply that is held, unless another of the row's obligations has just listed one that
/// serves.
void ReplySearch::list_best(Bitboard opponent, std::span<const Reply> replies) {
  candidates_.clear();
  for (const Reply& reply : replies) {
    const Target& target = target_of(reply);
    const auto is_listed = [&](const Candidate& result) {
      __builtin_prefetch(&target.hold_word(result.entry));
      candidates_.push_back(result);
      return target.listed.contains(result.entry);
    };
    if (any_result(reply, opponent, is_listed)) return;
  }

  const Candidate* best = nullptr;
  int least = INT_MAX;
  for (const Candidate& candidate : candidates_) {
    if (candidate.reply->cost >= least) break;
    if ((target_of(*candidate.reply).hold_word(candidate.entry) >> candidate.entry.column % 64 & 1) == 0)
      continue;
    int cost = candidate.reply->cost + depth_cost(candidate);
    if (cost < least) cost += novelty_cost(candidate);
    if (cost >= least) continue;
    least = cost;
    best = &candidate;
  }
  if (best == nullptr) throw std::logic_error("a held position has a move with no held reply");
  target_of(*best->reply).list(game_, best->reply->to, best->opponent);
}

int ReplySearch::novelty_cost(const Candidate& candidate) const {
  const Target& target = target_of(*candidate.reply);
  const RowImage& image = candidate.reply->to;
  const Sides position = target.sides(image, candidate.opponent);
  std::uint32_t novelty = 1;
  for_each_move(game_, position, [&](Move move) {
    if (move.take != no_point) {
      novelty += capture_novelty;
    } else if (!target.owed.knows(image, image.least(after(position, move).other))) {
      ++novelty;
    }
  });
  return novelty_weight * log_16ths(novelty);
}

int ReplySearch::depth_cost(const Candidate& candidate) const {
  const Tables::Open* losses = target_of(*candidate.reply).losses;
  if (losses == nullptr) return 0;
  const Tables::Mark won = tables_.mark(*losses, candidate.entry);
  return depth_weight * log_16ths(1 + (won.is_set() ? tables_.metric(*losses, won) : draw_depth));
}

}  // namespace morris
