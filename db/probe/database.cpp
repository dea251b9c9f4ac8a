#include "morris/database.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "db/probe/prober.hpp"
#include "solver/game/legality.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

constexpr bool cannot_be_undone(Move move) { return move.from == no_point || move.take != no_point; }

/// Greater is better. A move without a depth comes just after those that have the position's own, `plies`,
/// since it may have that too. Without that, a win comes after all that have a depth, and a loss is taken to
/// be the longest. Among wins without a depth, a move that cannot be undone comes first.
std::tuple<Outcome, int, int> merit(const ScoredMove& scored, const Value& position) {
  const auto& [move, value] = scored;
  const bool wins = value.outcome == Outcome::win;
  const int guess = value.outcome == position.outcome ? position.plies.value_or(INT_MAX) : INT_MAX;
  const int plies = value.plies.value_or(guess);
  return {value.outcome, wins ? -plies : plies, value.plies ? 2 : wins && cannot_be_undone(move) ? 1 : 0};
}

/// No move is better than the position, which saves most probes.
std::vector<ScoredMove> score_moves(Prober& prober, const Position& position, const Value& at_best) {
  std::vector<ScoredMove> scored;
  for (const Move move : prober.folder().game().moves(position)) {
    const Sides next = after(position.sides(), move);
    std::optional<Value> value;
    if (at_best.outcome == Outcome::win) value = prober.value_if_marked(next, Marks::losses);
    if (!value) value = prober.value_if_marked(next, Marks::wins);
    scored.push_back({move, value_before(value.value_or(Value{}))});
  }
  std::ranges::stable_sort(scored, std::greater{},
                           [&](const ScoredMove& move) { return merit(move, at_best); });
  return scored;
}

/// No table holds half a turn, so its value is that of its best move, whose depth is sure only if no move of
/// the same outcome lacks one.
Answer answer_pending(Prober& prober, const Position& position) {
  Answer answer{.moves = score_moves(prober, position, {Outcome::win})};
  if (answer.moves.empty()) throw InputError("a capture is pending, but there is nothing to take");
  answer.value = answer.moves.front().value;
  for (const ScoredMove& scored : answer.moves) {
    if (scored.value.outcome == answer.value.outcome && !scored.value.plies) answer.value.plies.reset();
  }
  return answer;
}

Answer answer_whole_turn(Prober& prober, const Position& position) {
  const Folder& folder = prober.folder();
  Answer answer{.value = prober.value(position.sides())};
  answer.moves = score_moves(prober, position, answer.value);
  if (answer.moves.empty()) return answer;

  const auto& [move, value] = answer.moves.front();
  if (value.outcome != answer.value.outcome ||
      (value.plies && answer.value.plies && value.plies != answer.value.plies)) {
    throw DamagedTable(
        folder.path_of({{position.subspace()}}),
        fmt::format("the tables of {} disagree with those of its moves", to_text(position.subspace())));
  }
  answer.progress = value.outcome != Outcome::win || value.plies || cannot_be_undone(move) ||
                    !is_cyclic(folder.definition().rules, position.subspace());
  return answer;
}

/// Calls `visit(sides)` for a position of each symmetry class, in the table's order, until it returns false.
template <class Visit>
bool walk_table(const Folder& folder, const TableId& table, Visit&& visit) {
  const Index& index = folder.index();
  const std::uint32_t columns = shape_of(index, table).columns;
  for (const Bitboard winner : index.rows(table.winner_pieces())) {
    const Symmetries stabiliser = index.stabiliser(winner);
    for (std::uint32_t column = 0; column < columns; ++column) {
      const Bitboard loser = index.loser_at(winner, table.loser_pieces(), column);
      const Sides sides = table.sides(winner, loser);
      if (!index.is_least_in_row(stabiliser, loser) || is_impossible(folder.definition(), sides)) continue;
      if (!visit(sides)) return false;
    }
  }
  return true;
}

}  // namespace

std::filesystem::path Database::default_directory() {
  const auto variable = [](const char* name) -> std::filesystem::path {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  };
  if (auto chosen = variable("MORRIS_DB"); !chosen.empty()) return chosen;
  if (const auto data = variable("XDG_DATA_HOME"); data.is_absolute()) return data / "morris";
  if (const auto home = variable("HOME"); !home.empty()) return home / ".local" / "share" / "morris";
  throw InputError("no folder for the database: neither MORRIS_DB nor HOME is set");
}

Database::Database(Game game, const std::filesystem::path& directory, std::size_t cache_bytes)
    : impl_(std::make_unique<Impl>(Folder(std::move(game), directory), cache_bytes)) {}

Database::Database(Database&& other) noexcept = default;
Database& Database::operator=(Database&& other) noexcept = default;
Database::~Database() = default;

const Game& Database::game() const { return impl_->folder().game(); }

const std::filesystem::path& Database::folder() const { return impl_->folder().path(); }

void Database::refresh() const { impl_->tables().refresh(); }

Outcome Database::outcome(const Position& position) const {
  check_same_game(game(), position);
  return position.capture_pending() ? probe(position).outcome : impl_->outcome(position.sides());
}

Value Database::probe(const Position& position) const {
  check_same_game(game(), position);
  return position.capture_pending() ? answer_pending(*impl_, position).value : impl_->value(position.sides());
}

Answer Database::query(const Position& position) const {
  check_same_game(game(), position);
  if (position.capture_pending()) return answer_pending(*impl_, position);
  return impl_->tables().retrying([&] { return answer_whole_turn(*impl_, position); });
}

// The two tables order the positions differently. Taking the losses in a pass of their own reads each depth
// in turn.
void Database::walk(const Subspace& subspace,
                    const std::function<bool(const Position&, const Value&)>& visit) const {
  check_playable(game().definition(), subspace);
  const auto win_or_draw = [&](const Sides& sides) {
    if (const auto won = impl_->value_if_marked(sides, Marks::wins))
      return visit(game().position(sides), *won);
    return impl_->is_marked(sides, Marks::losses) || visit(game().position(sides), Value{});
  };
  const auto loss = [&](const Sides& sides) {
    const auto lost = impl_->value_if_marked(sides, Marks::losses);
    return !lost || visit(game().position(sides), *lost);
  };
  if (walk_table(impl_->folder(), {subspace, Marks::wins}, win_or_draw))
    walk_table(impl_->folder(), {subspace, Marks::losses}, loss);
}

}  // namespace morris
