#include "morris/database.hpp"

#include <fmt/format.h>

#include "db/bundle/bundle_archive.hpp"
#include "db/probe/answer.hpp"
#include "db/probe/prober.hpp"
#include "db/remote/publication.hpp"
#include "morris/ranks.hpp"
#include "platform/process.hpp"
#include "solver/game/legality.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

/// Calls `visit(sides)` for a position of each symmetry class, in the table's order, until it returns false.
template <class Visit>
bool walk_table(const Archive& archive, const TableId& table, Visit&& visit) {
  const Index& index = archive.index();
  const std::uint32_t columns = shape_of(index, table).columns;
  for (const Bitboard winner : index.rows(table.winner_pieces())) {
    const Symmetries stabiliser = index.stabiliser(winner);
    for (std::uint32_t column = 0; column < columns; ++column) {
      const Bitboard loser = index.loser_at(winner, table.loser_pieces(), column);
      const Sides sides = table.sides(winner, loser);
      if (!index.is_least_in_row(stabiliser, loser) || is_impossible(archive.definition(), sides)) continue;
      if (!visit(sides)) return false;
    }
  }
  return true;
}

}  // namespace

bool is_url(const std::filesystem::path& database) { return url_in(database.string()).has_value(); }

std::filesystem::path Database::cache_directory() {
  const std::filesystem::path cache = environment("XDG_CACHE_HOME");
  return cache.is_absolute() ? cache / "morris" : user_folders().cache;
}

std::filesystem::path Database::default_directory() {
  if (std::filesystem::path chosen = environment("MORRIS_DB"); !chosen.empty()) return chosen;
  if (const std::filesystem::path data = environment("XDG_DATA_HOME"); data.is_absolute())
    return data / "morris";
  UserFolders own = user_folders();
  if (!own.data.empty()) return std::move(own.data);
  throw InputError(fmt::format("no folder for the database: neither MORRIS_DB nor {} is set", own.variable));
}

Database::Database(Game game, const std::filesystem::path& directory, std::size_t cache_bytes)
    : Database(open_database(open_archive(std::move(game), directory), cache_bytes)) {}

Database::Database(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

Database::Database(Game game, const std::filesystem::path& directory, const Database& sibling)
    : Database(std::move(game), directory, 0) {
  impl_->tables().use_cache_of(sibling.impl_->tables());
}

Database::Database(Database&& other) noexcept = default;
Database& Database::operator=(Database&& other) noexcept = default;
Database::~Database() = default;

const Game& Database::game() const { return impl_->archive().game(); }

const std::filesystem::path& Database::folder() const { return impl_->archive().path(); }

void Database::refresh() const { impl_->tables().refresh(); }

Outcome Database::outcome(const Position& position) const {
  check_same_game(game(), position);
  const bool timed = position.clock() > 0 && rules_of(game()).move_limit != 0;
  if (position.capture_pending() || timed) return probe(position).outcome;
  return in_rounds(*this, [&] { return impl_->outcome(position.sides()); });
}

Value Database::probe(const Position& position, Detail detail) const {
  return in_rounds(*this, [&] {
    Value value = value_of(*impl_, position);
    if (detail == Detail::basic) return value;
    if (value.outcome == Outcome::draw) value.rank = rank_of(*this, position);
    value.fifty_moves = fifty_moves_of(*this, position, value);
    return value;
  });
}

// The two tables order the positions differently. Taking the losses in a pass of their own reads each depth
// in turn.
void Database::walk(const Subspace& subspace,
                    const std::function<bool(const Position&, const Value&)>& visit) const {
  check_playable(game().definition(), subspace);
  const auto win_or_draw = [&](const Sides& sides) {
    if (const auto won = impl_->value_if_marked(sides, TableKind::wins))
      return visit(game().position(sides), *won);
    return impl_->is_marked(sides, TableKind::losses) || visit(game().position(sides), Value{});
  };
  const auto loss = [&](const Sides& sides) {
    const auto lost = impl_->value_if_marked(sides, TableKind::losses);
    return !lost || visit(game().position(sides), *lost);
  };
  if (walk_table(impl_->archive(), {subspace, TableKind::wins}, win_or_draw))
    walk_table(impl_->archive(), {subspace, TableKind::losses}, loss);
}

}  // namespace morris
