#include "db/certify/closure.hpp"

#include <algorithm>

#include "db/certify/reply_search.hpp"
#include "platform/parallel.hpp"
#include "solver/game/moves.hpp"
#include "solver/retrograde/arena.hpp"

namespace morris {
namespace {

/// No move adds to a hand, nor to the board without taking from a hand. So the subspaces in this order never
/// owe anything to an earlier one.
struct PlayOrder {
  bool operator()(const Subspace& a, const Subspace& b) const {
    return std::tuple(a.mover_hand + a.other_hand, a.mover + a.other, a) >
           std::tuple(b.mover_hand + b.other_hand, b.mover + b.other, b);
  }
};

/// The subspace after a move that takes so many pieces.
constexpr Subspace subspace_after(const Subspace& s, int takes) {
  const int placed = s.mover_hand > 0 ? 1 : 0;
  return {s.other - takes, s.mover + placed, s.other_hand, s.mover_hand - placed};
}

/// Deals rows into batches, so that two rows which share a neighbour are never in the same batch, and keep
/// their order. A batch can then run on any number of threads, with the result of taking the rows one after
/// another.
std::vector<std::vector<std::uint32_t>> independent_batches(std::span<const std::uint32_t> rows,
                                                            const std::vector<std::vector<Reply>>& replies,
                                                            std::size_t row_limit) {
  std::vector<std::vector<std::uint32_t>> batches;
  std::vector<std::size_t> free_from(row_limit, 0);
  for (const std::uint32_t row : rows) {
    std::size_t batch = free_from[row];
    for (const Reply& reply : replies[row]) batch = std::max(batch, free_from[reply.to.row]);
    if (batch == batches.size()) batches.emplace_back();
    batches[batch].push_back(row);
    free_from[row] = batch + 1;
    for (const Reply& reply : replies[row]) free_from[reply.to.row] = batch + 1;
  }
  return batches;
}

/// Opens a table of the moving phase with its depths. If it lacks them, the remedy is for the whole phase.
const Tables::Open& open_depths(Tables& tables, const TableId& table) {
  const Archive& archive = tables.archive();
  Tables::Open* open = tables.find(table);
  if (open == nullptr || tables.find_metric(*open) == Tables::Presence::missing) {
    throw archive.missing({table, open == nullptr ? Content::values : Content::metric},
                          endgame_subspaces(archive.definition(), max_pieces), {.depths = Depths::moving});
  }
  if (!open->stores_metric()) {
    throw InputError("a certificate needs " + archive.path_of({table, Content::metric}).string() +
                     ", which this pack leaves out: use the database that it was made from");
  }
  return *open;
}

class Closure {
 public:
  Closure(const Holds& holds, Tables& tables)
      : holds_(holds),
        tables_(tables),
        game_(tables.archive().definition()),
        index_(tables.archive().index()) {}

  Listing run() {
    // The second player starts from a listed position, and the first from an obligation.
    const Subspace& start = holds_.start();
    const RowImage no_pieces(index_, 0);
    Target first = target(start);
    first.list(game_, no_pieces, 0);
    collect(first);
    obligations(start).add(no_pieces, 0);

    double total = 0;
    for (const Subspace& subspace : all_subspaces(game_)) total += work_in(subspace);
    for (double done = 0; !obligations_.empty(); obligations_.erase(obligations_.begin())) {
      const Subspace subspace = obligations_.begin()->first;
      const auto report = [&](double share) {
        report_progress((done + share * work_in(subspace)) / total,
                        "choosing replies in " + to_text(subspace));
      };
      meet(subspace, obligations(subspace), report);
      done += work_in(subspace);
    }
    return std::move(listing_);
  }

 private:
  /// A rough measure of the time that a subspace's obligations take.
  [[nodiscard]] double work_in(const Subspace& s) const {
    const bool is_common = has_empty_hands(s) && s.mover >= holds_.floor() - 1;
    return is_common ? index_.row_count(s.mover) : 1;
  }

  Obligations& obligations(const Subspace& subspace) {
    return obligations_.try_emplace(subspace, shape_of(index_, {subspace, TableKind::wins})).first->second;
  }

  Target target(const Subspace& subspace) {
    const TableId table{subspace, TableKind::losses};
    const TableShape shape = shape_of(index_, table);
    const Tables::Open* losses = has_empty_hands(subspace) ? &open_depths(tables_, table) : nullptr;
    return {subspace,
            shape,
            holds_.read(subspace),
            losses,
            listed_.try_emplace(subspace, shape).first->second,
            obligations(subspace_after(subspace, 0))};
  }

  /// Takes over the positions that have been listed in a target, and the obligations of their captures.
  void collect(const Target& target) {
    for (std::uint32_t row = 0; row < target.shape.rows; ++row) {
      const Target::Harvest& harvest = target.harvests[row];
      if (harvest.keys.empty()) continue;
      std::vector<std::uint32_t>& keys = listing_[index_.rows(target.subspace.other)[row]];
      keys.reserve(keys.size() + harvest.keys.size());
      keys.insert(keys.end(), harvest.keys.begin(), harvest.keys.end());
      for (const Sides& sides : harvest.after_captures) {
        const RowImage image(index_, sides.mover);
        obligations(subspace_of(sides)).add(image, image.of(sides.other));
      }
    }
  }

  /// Meets the obligations of one subspace, in waves, until the replies bring no more of them.
  void meet(const Subspace& subspace, Obligations& owed, const std::function<void(double)>& report) {
    if (owed.rows_by_need().empty()) return;
    std::vector<Target> targets;
    targets.push_back(target(subspace_after(subspace, 0)));
    if (std::ranges::count(child_subspaces(game_, subspace), subspace_after(subspace, 1)) != 0)
      targets.push_back(target(subspace_after(subspace, 1)));
    PerThread<ReplySearch> searches(std::ref(tables_), std::span(targets));
    const std::span<const Bitboard> sets = index_.rows(subspace.mover);
    std::vector<std::vector<Reply>> replies(sets.size());
    for (int wave = 0;; ++wave) {
      const std::vector<std::uint32_t> rows = owed.rows_by_need();
      if (rows.empty()) break;
      report(wave / (wave + 4.0));
      parallel_for_rows(rows.size(), [&](std::uint32_t i) {
        std::vector<Reply>& known = replies[rows[i]];
        if (known.empty()) known = replies_from(game_, index_, sets[rows[i]], subspace.mover_hand);
      });
      const std::size_t row_limit = std::max<std::size_t>(sets.size(), targets[0].shape.rows);
      for (const std::vector<std::uint32_t>& batch : independent_batches(rows, replies, row_limit)) {
        parallel_for(batch.size(),
                     [&](std::size_t i) { searches.mine().meet(owed.take(batch[i]), replies[batch[i]]); });
      }
    }
    for (const Target& finished : targets) collect(finished);
  }

  const Holds& holds_;
  Tables& tables_;
  const Definition& game_;
  const Index& index_;
  /// By the subspace with the defender to move.
  std::map<Subspace, Obligations, PlayOrder> obligations_;
  /// By the subspace with the opponent to move.
  std::map<Subspace, EntrySet> listed_;
  Listing listing_;
};

}  // namespace

void check_has_depths(Tables& tables) {
  for (const Subspace& subspace : endgame_subspaces(tables.archive().definition(), max_pieces))
    open_depths(tables, {subspace, TableKind::losses});
}

Listing close_under_replies(const Holds& holds, Tables& tables) { return Closure(holds, tables).run(); }

}  // namespace morris
