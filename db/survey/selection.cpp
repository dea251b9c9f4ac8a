#include "db/survey/selection.hpp"

#include <fmt/core.h>

#include <numeric>
#include <random>

#include "db/verify/recount.hpp"
#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"
#include "solver/parallel.hpp"

namespace morris {
namespace {

constexpr std::size_t selection_cache_bytes = std::size_t{256} << 20;
/// Entries tried at once. They are sorted, so that those in one block share its decoding.
constexpr std::uint64_t max_round = std::uint64_t{1} << 19;
constexpr std::uint64_t entries_per_task = 256;
/// Where fewer entries than one in this many pass, reading them all beats trying them at random.
constexpr std::uint64_t rare = 1000;

/// Unlike the standard distributions, the same with every library.
std::uint64_t uniform_below(std::uint64_t bound, std::mt19937_64& random) {
  for (;;) {
    const std::uint64_t drawn = random();
    if (drawn - drawn % bound <= UINT64_MAX - (bound - 1)) return drawn % bound;
  }
}

constexpr Subspace turned(const Subspace& s) { return {s.other, s.mover, s.other_hand, s.mover_hand}; }

constexpr Outcome outcome_marked_by(const TableId& table) {
  return table.wins() ? Outcome::win : Outcome::loss;
}

/// Reads a table's marks in order, straight from its blocks.
class MarkReader {
 public:
  MarkReader(const Folder& folder, const TableId& table)
      : values_(folder.open({table, Content::values})), depths_(folder.find({table, Content::depths})) {}

  [[nodiscard]] bool stored() const {
    return values_->header().has_blocks() && (!depths_ || depths_->header().has_blocks());
  }

  /// Calls `visit(entry, plies)` for each mark.
  template <class Visit>
  void for_each(const Visit& visit) const {
    const TableHeader& header = values_->header();
    const std::uint32_t words = header.blocking.shape.row_words();
    const int width = depths_ ? depths_->header().depth_bytes : 0;
    Rows rows;
    for (std::uint32_t batch = 0; batch < header.blocking.batches(); ++batch) {
      read_batch(*values_, depths_.get(), batch, rows);
      std::size_t mark = 0;
      for (std::uint32_t word = 0; word < rows.bits.size(); ++word) {
        const Entry first{batch * header.blocking.batch_rows + word / words, 64 * (word % words)};
        for (std::uint64_t rest = rows.bits[word]; rest != 0; rest &= rest - 1, ++mark) {
          visit(Entry{first.row, first.column + std::countr_zero(rest)},
                width == 0 ? std::nullopt
                           : std::optional(header.table.plies(depth_at(rows.depths.data(), mark, width))));
        }
      }
    }
  }

 private:
  std::unique_ptr<TableFile> values_;
  std::unique_ptr<TableFile> depths_;
};

/// The entry's position, if the entry stands for its symmetry class.
std::optional<Sides> representative(const Folder& folder, const TableId& table, Entry entry) {
  const Index& index = folder.index();
  const Bitboard winner = index.rows(table.winner_pieces())[entry.row];
  const Bitboard loser = index.loser_at(winner, table.loser_pieces(), entry.column);
  const Sides sides = table.sides(winner, loser);
  if (!is_least_column(index, index.stabiliser(winner), loser) || is_impossible(folder.definition(), sides)) {
    return std::nullopt;
  }
  return sides;
}

}  // namespace

Selection::Selection(const Folder& folder, const std::vector<Subspace>& subspaces, const Filter& filter)
    : prober_(folder, selection_cache_bytes), filter_(filter) {
  const std::vector<Subspace> whole = all_subspaces(folder.definition());
  for (const Subspace& subspace : subspaces) {
    if (filter.zugzwang) {
      if (std::ranges::binary_search(whole, subspace) &&
          !std::ranges::binary_search(whole, turned(subspace))) {
        continue;
      }
      static_cast<void>(summarise(folder, turned(subspace)));
    }
    Summary summary = summarise(folder, subspace);
    for (const Results* results : {&summary.wins, &summary.losses}) {
      if (filter.bounds_plies() && !results->has_depths)
        throw folder.missing({results->table, Content::depths});
    }
    if (matches(summary) > 0) summaries_.push_back(std::move(summary));
  }
}

std::uint64_t Selection::matches(const Results& results) const {
  if (!filter_.allows(outcome_marked_by(results.table)) || (filter_.zugzwang && results.table.wins()))
    return 0;
  if (!filter_.bounds_plies()) return results.count;
  std::uint64_t total = 0;
  for (std::size_t depth = 0; depth < results.histogram.size(); ++depth) {
    if (filter_.allows_plies(results.table.plies(static_cast<int>(depth)))) total += results.histogram[depth];
  }
  return total;
}

std::uint64_t Selection::matches(const Summary& summary) const {
  return matches(summary.wins) + matches(summary.losses) +
         (filter_.allows(Outcome::draw) ? summary.draws() : 0);
}

// One side's result with the move is the opposite of the other's without it. So both would rather pass
// exactly when the two outcomes are a loss and a loss, or a loss and a draw.
bool Selection::is_zugzwang(const Sides& sides, Outcome outcome) {
  const Definition& game = prober_.folder().definition();
  const Sides passed{sides.other, sides.mover, sides.other_hand, sides.mover_hand};
  if (outcome == Outcome::win || is_impossible(game, passed)) return false;
  const bool worse = outcome == Outcome::loss ? !prober_.is_marked(passed, Marks::wins)
                                              : prober_.is_marked(passed, Marks::losses);
  return worse && !ending_of(game, sides) && !ending_of(game, passed);
}

void Selection::list(const Visit& visit) {
  const Visit if_zugzwang = [&](const Sides& sides, const Value& value) {
    if (is_zugzwang(sides, value.outcome)) visit(sides, value);
  };
  for (const Summary& summary : summaries_) {
    list_table(summary.wins, filter_.allows(Outcome::draw) && summary.draws() > 0,
               filter_.zugzwang ? if_zugzwang : visit);
    list_table(summary.losses, false, filter_.zugzwang ? if_zugzwang : visit);
  }
}

void Selection::list_table(const Results& results, bool with_draws, const Visit& visit) {
  const Folder& folder = prober_.folder();
  const TableId& table = results.table;
  const bool with_marks = matches(results) > 0;
  if (!with_marks && !with_draws) return;
  const auto wanted = [&](std::optional<int> plies) {
    return with_marks && (!plies || filter_.allows_plies(*plies));
  };
  const TableShape shape = shape_of(folder.index(), table);

  if (const MarkReader reader(folder, table); !with_draws && results.has_depths && reader.stored()) {
    reader.for_each([&](Entry entry, std::optional<int> plies) {
      if (!wanted(plies) || entry.column >= shape.columns) return;
      if (const auto sides = representative(folder, table, entry))
        visit(*sides, {outcome_marked_by(table), plies});
    });
    return;
  }
  for (const Bitboard winner : folder.index().rows(table.winner_pieces())) {
    const unsigned stabiliser = folder.index().stabiliser(winner);
    const Bitboard free = folder.definition().board.all() & ~winner;
    for_each_subset(count(free), table.loser_pieces(), [&](Bitboard slots) {
      const Bitboard loser = deposit_bits(slots, free);
      const Sides sides = table.sides(winner, loser);
      if (!is_least_column(folder.index(), stabiliser, loser) || is_impossible(folder.definition(), sides))
        return;
      if (!prober_.is_marked(sides, table.marks)) {
        if (with_draws && !prober_.is_marked(sides, Marks::losses)) visit(sides, {});
      } else if (const auto value = with_marks ? prober_.value_if_marked(sides, table.marks) : std::nullopt) {
        if (wanted(value->plies)) visit(sides, *value);
      }
    });
  }
}

void Selection::sample(std::uint64_t size, std::uint64_t seed, const Visit& visit) {
  std::uint64_t positions = 0;
  std::uint64_t passing = 0;
  for (const Summary& summary : summaries_) {
    positions += summary.positions;
    passing += matches(summary);
  }
  if (passing == 0) throw InputError("no position passes the filter, so there is none to sample");
  // A small game is listed too, so that a filter which nothing passes is found out at once.
  if (passing * rare < positions || (filter_.zugzwang && positions < rare * max_round / 16)) {
    sample_by_listing(size, seed, visit);
  } else {
    sample_by_rejection(size, seed, visit);
  }
}

void Selection::sample_by_listing(std::uint64_t size, std::uint64_t seed, const Visit& visit) {
  std::vector<Found> all;
  list([&](const Sides& sides, const Value& value) { all.push_back({sides, value}); });
  if (all.empty()) throw InputError("no position passes the filter, so there is none to sample");
  std::mt19937_64 random(seed);
  for (std::uint64_t i = 0; i < size; ++i) {
    const Found& found = all[uniform_below(all.size(), random)];
    visit(found.sides, found.value);
  }
}

std::optional<Selection::Found> Selection::try_entry(const TableId& table, std::uint64_t entry) {
  const std::uint32_t columns = shape_of(prober_.folder().index(), table).columns;
  const auto sides = representative(
      prober_.folder(), table,
      {static_cast<std::uint32_t>(entry / columns), static_cast<std::uint32_t>(entry % columns)});
  if (!sides) return std::nullopt;
  const Outcome outcome = prober_.outcome(*sides);
  if (!filter_.allows(outcome) || (filter_.zugzwang && !is_zugzwang(*sides, outcome))) return std::nullopt;
  const Value value = outcome == Outcome::draw ? Value{} : prober_.value(*sides);
  if (value.plies && !filter_.allows_plies(*value.plies)) return std::nullopt;
  return Found{*sides, value};
}

// Each symmetry class has exactly one representative among the entries of its subspace's table of wins.
void Selection::sample_by_rejection(std::uint64_t size, std::uint64_t seed, const Visit& visit) {
  std::vector<std::uint64_t> starts{0};
  for (const Summary& summary : summaries_) {
    starts.push_back(starts.back() + shape_of(prober_.folder().index(), summary.wins.table).entries());
  }
  std::mt19937_64 random(seed);
  std::uint64_t tried = 0;
  std::uint64_t given = 0;
  while (given < size) {
    if (given == 0 && tried >= 4 * max_round) {
      throw InputError(fmt::format(
          "none of {} positions tried passes the filter; without --sample, all are listed", tried));
    }
    const std::uint64_t round =
        std::min(max_round, (size - given) * ((tried + 1) / (given + 1) + 1) * 3 / 4 + 16);
    std::vector<std::pair<std::uint64_t, std::size_t>> entries(round);
    for (std::size_t i = 0; i < round; ++i) entries[i] = {uniform_below(starts.back(), random), i};
    std::ranges::sort(entries);
    std::vector<std::optional<Found>> results(round);
    parallel_for((round + entries_per_task - 1) / entries_per_task, [&](std::uint64_t task) {
      for (std::uint64_t i = task * entries_per_task; i < std::min(round, (task + 1) * entries_per_task);
           ++i) {
        const auto [entry, place] = entries[i];
        const auto subspace =
            static_cast<std::size_t>(std::ranges::upper_bound(starts, entry) - starts.begin() - 1);
        results[place] = try_entry(summaries_[subspace].wins.table, entry - starts[subspace]);
      }
    });
    tried += round;
    for (const std::optional<Found>& found : results) {
      if (!found || given == size) continue;
      visit(found->sides, found->value);
      ++given;
    }
  }
}

}  // namespace morris
