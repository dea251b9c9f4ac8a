#include "db/probe/prober.hpp"

#include "solver/game/moves.hpp"

namespace morris {
namespace {

/// As `for_each_move`, the likeliest to be best first: the hint, if it is legal, and then the captures. It
/// stops once `settles(move)`.
template <class Settles>
void try_moves(const Definition& game, const Sides& sides, Move hint, Settles&& settles) {
  bool settled = false;
  const auto try_those = [&](const auto& is_due) {
    if (settled) return;
    for_each_move(game, sides, [&](Move move) { settled = settled || (is_due(move) && settles(move)); });
  };
  try_those([&](Move move) { return move == hint; });
  try_those([&](Move move) { return move != hint && move.take != no_point; });
  try_those([&](Move move) { return move != hint && move.take == no_point; });
}

}  // namespace

Prober::Finding Prober::look_up(const Sides& sides, Marks marks, Want want, Window window, Hints& hints) {
  const Definition& game = folder().definition();
  const auto finished = [&](const Ending& ending) { return Finding{ending.outcome == outcome_of(marks), 0}; };
  if (const auto ending = evident_ending(game, sides)) return finished(*ending);

  // Finding that a side is blocked takes longer than a probe, so it is left to the tables where they are
  // there.
  const TableId table{subspace_of(sides), marks};
  Tables::Open* open = tables_.find(table);
  if (open == nullptr) {
    if (const auto ending = ending_of(game, sides)) return finished(*ending);
    throw folder().missing({table, Content::values});
  }
  if (window.derivations > max_derivations) {
    throw DamagedTable(open->values().path(), "too many tables beside it are left out to derive it");
  }

  if (has_distances(game.rules, table.subspace))
    return look_up_distance(*open, sides, marks, want, window, hints);

  Tables::Mark mark;
  if (open->stored) mark = tables_.mark(*open, table.entry(folder().index(), sides));
  const bool marked = open->stored
                          ? mark.is_set()
                          : want == Want::plies_of_marked || derive_mark(sides, marks, window, hints);
  if (!marked || want == Want::mark) return {marked, std::nullopt};

  if (game.rules.move_limit != 0) return {true, ending_of(game, sides) ? 0 : 1};
  const Tables::Held depths = tables_.depths_of(*open);
  if (depths == Tables::Held::no) return {true, ending_of(game, sides) ? std::optional(0) : std::nullopt};
  if (open->stored && depths == Tables::Held::stored)
    return {true, table.plies(game.rules, tables_.depth(*open, mark))};
  try {
    return {true, derive_plies(sides, marks, window, hints)};
  } catch (const MissingTable&) {
    // The value is known, whatever its depth lacks.
    return {true, std::nullopt};
  }
}

// Without its distance a value holds only at clock 0, so one that is not there is a missing table.
Prober::Finding Prober::look_up_distance(Tables::Open& open, const Sides& sides, Marks marks, Want want,
                                         Window window, Hints& hints) {
  if (!open.stored) return derive_distance(sides, marks, window, hints);
  const TableId table{subspace_of(sides), marks};
  const Tables::Mark mark = tables_.mark(open, table.entry(folder().index(), sides));
  if (!mark.is_set() || want == Want::mark) return {mark.is_set(), std::nullopt};
  const Tables::Held distances = tables_.depths_of(open);
  if (distances == Tables::Held::no) throw folder().missing({table, Content::depths});
  return distances == Tables::Held::stored ? Finding{true, tables_.depth(open, mark)}
                                           : derive_distance(sides, marks, window, hints);
}

Prober::Finding Prober::derive_distance(const Sides& sides, Marks marks, Window window, Hints& hints) {
  const Definition& game = folder().definition();
  const bool wins = marks == Marks::wins;
  const int never = game.rules.move_limit + 1;
  ++window.derivations;
  std::optional<int> best;
  for_each_move(game, sides, [&](Move move) {
    if (best == (wins ? 1 : never)) return;
    const Finding child = look_up(after(sides, move), opposite(marks),
                                  resets_clock(move) ? Want::mark : Want::plies, window, hints);
    const int distance = !child.marked ? never : resets_clock(move) ? 1 : 1 + child.plies.value();
    best = wins ? std::min(best.value_or(never), distance) : std::max(best.value_or(0), distance);
  });
  if (!best) return {blocked_ending(game).outcome == outcome_of(marks), 0};
  return {*best < never, best};
}

// A win has a move to a loss, and a loss has moves to wins only.
bool Prober::derive_mark(const Sides& sides, Marks marks, Window window, Hints& hints) {
  const Definition& game = folder().definition();
  const bool wins = marks == Marks::wins;
  Move& hint = hints[window.derivations++][wins ? 0 : 1];
  bool blocked = true;
  bool decided = false;
  try_moves(game, sides, hint, [&](Move move) {
    blocked = false;
    decided = look_up(after(sides, move), opposite(marks), Want::mark, window, hints).marked == wins;
    if (decided) hint = move;
    return decided;
  });
  return blocked ? blocked_ending(game).outcome == outcome_of(marks) : decided == wins;
}

// Alpha-beta: the winner takes the least of the marked children, and the loser the greatest.
std::optional<int> Prober::derive_plies(const Sides& sides, Marks marks, Window window, Hints& hints) {
  const bool wins = marks == Marks::wins;
  Window inner{window.least - 1, window.most - 1, window.derivations + 1};
  int best = wins ? Window().most : -1;
  bool known = true;
  Move& hint = hints[window.derivations][wins ? 0 : 1];
  const Want want = wins ? Want::plies : Want::plies_of_marked;
  try_moves(folder().definition(), sides, hint, [&](Move move) {
    const Finding child = look_up(after(sides, move), opposite(marks), want, inner, hints);
    if (!child.marked) return false;
    known = child.plies.has_value();
    if (!child.plies) return true;
    if (wins ? *child.plies >= best : *child.plies <= best) return false;
    best = *child.plies;
    hint = move;
    if (wins) inner.most = std::min(inner.most, best);
    if (!wins) inner.least = std::max(inner.least, best);
    return inner.least >= inner.most;
  });
  return known ? std::optional(best + 1) : std::nullopt;
}

Prober::Finding Prober::find(const Sides& sides, Marks marks, Want want, int clock) {
  const int limit = folder().definition().rules.move_limit;
  const bool timed = clock > 0 && limit != 0;
  Hints hints{};
  const Finding found =
      tables_.retrying([&] { return look_up(sides, marks, timed ? Want::plies : want, {}, hints); });
  const bool too_late = timed && found.marked && clock + found.plies.value() > limit;
  return too_late ? Finding{} : found;
}

bool Prober::is_marked(const Sides& sides, Marks marks, int clock) {
  return find(sides, marks, Want::mark, clock).marked;
}

std::optional<Value> Prober::value_if_marked(const Sides& sides, Marks marks, int clock) {
  const Finding finding = find(sides, marks, Want::plies, clock);
  if (!finding.marked) return std::nullopt;
  return counted_value(folder().definition().rules, outcome_of(marks), finding.plies);
}

// Wins are commoner, so they are asked first unless they have to be derived. A mark in either table settles
// the value, so only a draw needs both.
Value Prober::ask_both(const Sides& sides, Want want, int clock) {
  const Tables::Open* wins = tables_.find({subspace_of(sides), Marks::wins});
  const Marks first = wins != nullptr && wins->stored ? Marks::wins : Marks::losses;
  std::exception_ptr missing;
  for (const Marks marks : {first, opposite(first)}) {
    try {
      if (const Finding found = find(sides, marks, want, clock); found.marked)
        return counted_value(folder().definition().rules, outcome_of(marks), found.plies);
    } catch (const MissingTable&) {
      missing = std::current_exception();
    }
  }
  if (missing) std::rethrow_exception(missing);
  return {};
}

}  // namespace morris
