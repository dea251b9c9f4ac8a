#include "db/verify/entry_check.hpp"

#include "solver/game/moves.hpp"

namespace morris {
namespace {

constexpr std::size_t check_cache_bytes = std::size_t{128} << 20;

}  // namespace

EntryCheck::EntryCheck(const Folder& folder) : prober_(folder, check_cache_bytes) {}

std::optional<Fault> EntryCheck::check(const TableId& table, Entry entry) {
  const Index& index = prober_.folder().index();
  const Bitboard winner = index.rows(table.winner_pieces())[entry.row];
  const Sides sides = table.sides(winner, index.loser_at(winner, table.loser_pieces(), entry.column));
  const std::optional<Value> held = stored(table, entry);
  const std::optional<Value> due = derived(table, sides);
  if (held.has_value() != due.has_value()) return Fault{{table, Content::values}, sides, held, due};
  if (held && due && held->plies && due->plies && held->plies != due->plies) {
    return Fault{{table, Content::depths}, sides, held, due};
  }
  return std::nullopt;
}

// Not through the prober, which answers for some finished games without reading the table.
std::optional<Value> EntryCheck::stored(const TableId& table, Entry entry) {
  Tables& tables = prober_.tables();
  Tables::Open* open = tables.find(table);
  if (open == nullptr) throw tables.folder().missing({table, Content::values});
  const Tables::Mark mark = tables.mark(*open, entry);
  if (!mark.is_set()) return std::nullopt;
  Value value{outcome_of(table.marks)};
  if (tables.depths_of(*open) == Tables::Held::stored) value.plies = table.plies(tables.depth(*open, mark));
  return value;
}

// A win has a move to a loss, and takes the shortest. A loss has moves to wins only, and takes the longest.
std::optional<Value> EntryCheck::derived(const TableId& table, const Sides& sides) {
  const Definition& game = prober_.folder().definition();
  if (is_impossible(game, sides)) return std::nullopt;
  if (const auto ending = ending_of(game, sides)) {
    return ending->outcome == outcome_of(table.marks) ? std::optional(Value{ending->outcome, 0})
                                                      : std::nullopt;
  }
  std::vector<std::optional<int>> plies;
  bool all_marked = true;
  for_each_move(game, sides, [&](Move move) {
    const auto child = prober_.value_if_marked(after(sides, move), opposite(table.marks));
    if (child) plies.push_back(child->plies);
    all_marked = all_marked && child;
  });
  if (table.winner_moves() ? plies.empty() : !all_marked) return std::nullopt;

  Value value{outcome_of(table.marks)};
  // A depth that is not known sorts first.
  std::ranges::sort(plies);
  if (plies.front()) value.plies = (table.winner_moves() ? plies.front() : plies.back()).value_or(0) + 1;
  return value;
}

}  // namespace morris
