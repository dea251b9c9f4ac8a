#include "morris/database.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "db/probe/prober.hpp"
#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

/// The value of a move, from that of the position after it.
Value before(const Value& next) {
  if (next.outcome == Outcome::draw) return next;
  return {next.outcome == Outcome::win ? Outcome::loss : Outcome::win,
          next.plies ? std::optional(*next.plies + 1) : std::nullopt};
}

/// Greater is better. Without a depth, a win comes after those that have one, and a move that cannot be
/// undone comes first among them; a loss is taken to be the longest.
std::pair<Outcome, int> merit(const ScoredMove& scored) {
  const auto& [move, value] = scored;
  const bool lasting = move.from == no_point || move.take != no_point;
  if (value.outcome == Outcome::win)
    return {value.outcome, value.plies ? -*value.plies : INT_MIN + (lasting ? 1 : 0)};
  return {value.outcome, value.plies.value_or(INT_MAX)};
}

bool is_least_in_row(const Index& index, unsigned stabiliser, Bitboard loser) {
  for (const Point symmetry : Points(stabiliser & ~1U)) {
    if (index.transform(symmetry, loser) < loser) return false;
  }
  return true;
}

}  // namespace

class Database::Impl : public Prober {
 public:
  using Prober::Prober;

  /// A position of another game would index outside the tables.
  const Sides& checked(const Position& position) const {
    const Definition& game = folder().definition();
    const Sides& sides = position.sides();
    if (!contains(game.board.all(), sides.mover | sides.other) || is_impossible(game, sides) ||
        std::max(count(sides.mover) + sides.mover_hand, count(sides.other) + sides.other_hand) >
            game.rules.pieces) {
      throw InputError(fmt::format("the position is not one of {}", game.title));
    }
    return sides;
  }

  /// No move is better than the position, which saves most probes.
  Value move_value(const Sides& next, Outcome at_best) {
    if (at_best == Outcome::win) {
      if (const auto lost = value_if_marked(next, Marks::losses)) return before(*lost);
    }
    return before(value_if_marked(next, Marks::wins).value_or(Value{}));
  }

  std::vector<ScoredMove> score_moves(const Position& position, Outcome at_best) {
    std::vector<ScoredMove> scored;
    for (const Move move : folder().game().moves(position)) {
      scored.push_back({move, move_value(after(position.sides(), move), at_best)});
    }
    std::ranges::stable_sort(scored, std::greater{}, merit);
    return scored;
  }

  /// No table holds half a turn, so its value is that of its best move, whose depth is sure only if no move
  /// of the same outcome lacks one.
  Answer answer_pending(const Position& position) {
    Answer answer{.moves = score_moves(position, Outcome::win)};
    if (answer.moves.empty()) throw InputError("a capture is pending, but there is nothing to take");
    answer.value = answer.moves.front().value;
    for (const ScoredMove& scored : answer.moves) {
      if (scored.value.outcome == answer.value.outcome && !scored.value.plies) answer.value.plies.reset();
    }
    return answer;
  }

  /// Calls `visit(sides)` for a position of each symmetry class, in the table's order, until it returns
  /// false.
  template <class Visit>
  bool walk_table(const TableId& table, Visit&& visit) {
    const Index& index = folder().index();
    const std::uint32_t columns = shape_of(index, table).columns;
    for (const Bitboard winner : index.rows(table.winner_pieces())) {
      const unsigned stabiliser = index.stabiliser(winner);
      for (std::uint32_t column = 0; column < columns; ++column) {
        const Bitboard loser = index.loser_at(winner, table.loser_pieces(), column);
        const Sides sides = table.sides(winner, loser);
        if (!is_least_in_row(index, stabiliser, loser) || is_impossible(folder().definition(), sides))
          continue;
        if (!visit(sides)) return false;
      }
    }
    return true;
  }
};

std::filesystem::path Database::default_directory() {
  const auto variable = [](const char* name) -> std::filesystem::path {
    const char* value =
        std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here changes the environment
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

Outcome Database::outcome(const Position& position) const {
  return position.capture_pending() ? probe(position).outcome : impl_->outcome(impl_->checked(position));
}

Value Database::probe(const Position& position) const {
  const Sides& sides = impl_->checked(position);
  return position.capture_pending() ? impl_->answer_pending(position).value : impl_->value(sides);
}

Answer Database::query(const Position& position) const {
  const Sides& sides = impl_->checked(position);
  if (position.capture_pending()) return impl_->answer_pending(position);
  Answer answer{.value = impl_->value(sides)};
  answer.moves = impl_->score_moves(position, answer.value.outcome);
  if (answer.moves.empty()) return answer;

  const auto& [move, value] = answer.moves.front();
  const bool depths_differ = answer.value.plies && value.plies != answer.value.plies;
  for (const ScoredMove& scored : answer.moves) {
    // A depth is stored only after those that it follows from, so theirs has been lost.
    if (!depths_differ || scored.value.outcome != answer.value.outcome || scored.value.plies) continue;
    const Marks marks = scored.value.outcome == Outcome::win ? Marks::losses : Marks::wins;
    throw impl_->folder().missing({{subspace_of(after(sides, scored.move)), marks}, Content::depths});
  }
  if (value.outcome != answer.value.outcome || depths_differ) {
    throw DamagedTable(
        impl_->folder().path(),
        fmt::format("the tables of {} disagree with those of its moves", to_string(position.subspace())));
  }
  answer.progress = value.outcome != Outcome::win || value.plies || move.from == no_point ||
                    move.take != no_point || !is_cyclic(game().definition().rules, position.subspace());
  return answer;
}

// The two tables order the positions differently. Taking the losses in a pass of their own reads each depth
// in turn.
void Database::walk(const Subspace& subspace,
                    const std::function<bool(const Position&, const Value&)>& visit) const {
  if (!is_playable(game().definition(), subspace)) {
    throw InputError(fmt::format("{} has no subspace {}", game().title(), to_string(subspace)));
  }
  const auto win_or_draw = [&](const Sides& sides) {
    if (const auto won = impl_->value_if_marked(sides, Marks::wins))
      return visit(game().position(sides), *won);
    return impl_->is_marked(sides, Marks::losses) || visit(game().position(sides), Value{});
  };
  const auto loss = [&](const Sides& sides) {
    const auto lost = impl_->value_if_marked(sides, Marks::losses);
    return !lost || visit(game().position(sides), *lost);
  };
  if (impl_->walk_table({subspace, Marks::wins}, win_or_draw))
    impl_->walk_table({subspace, Marks::losses}, loss);
}

}  // namespace morris
