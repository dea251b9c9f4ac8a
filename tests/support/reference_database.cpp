#include "tests/support/reference_database.hpp"

#include "db/generate/table_writer.hpp"
#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"

namespace morris::test {
namespace {

int depth_in(const TableId& table, const Value& value) {
  return value.outcome == (table.winner_moves() ? Outcome::win : Outcome::loss)
             ? (value.plies.value_or(0) + 1) / 2
             : -1;
}

}  // namespace

std::string small_game_json(const std::string& switches) {
  return R"({"name": "small", "title": "Small", "points": ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3", "d2"],
    "lines": [["a1", "a2", "a3"], ["b1", "b2", "b3"], ["c1", "c2", "c3"], ["a1", "b1", "c1"], ["a3", "b3", "c3"],
              ["b2", "c2", "d2"]], )" +
         switches + "}";
}

ReferenceDatabase::ReferenceDatabase(const std::string& game, bool depths)
    : game_argument_(game),
      folder_(game.starts_with('{') ? Game::from_json(game) : Game::built_in(game), scratch_.path()),
      reference_(folder_.definition(), all_subspaces(folder_.definition())),
      with_depths_(depths) {
  if (game.starts_with('{')) {
    game_argument_ = (scratch_.path() / "game.json").string();
    write_file(game_argument_, game);
  }
  std::filesystem::create_directories(folder_.path());
  const Index& index = folder_.index();
  for (const Subspace& subspace : all_subspaces(folder_.definition())) {
    for (const TableId table : {TableId{subspace, TableKind::wins}, TableId{subspace, TableKind::losses}}) {
      for (const Bitboard winner : index.rows(table.winner_pieces())) {
        for (std::uint32_t column = 0; column < shape_of(index, table).columns; ++column) {
          const Sides sides = table.sides(winner, index.loser_at(winner, table.loser_pieces(), column));
          tables_[table].push_back(
              is_impossible(folder_.definition(), sides) ? -1 : depth_in(table, reference_.value(sides)));
        }
      }
      write(table);
    }
  }
}

std::vector<std::string> ReferenceDatabase::command(std::vector<std::string> arguments) const {
  arguments.insert(arguments.end(), {"--game", game_argument_, "--db", scratch_.path().string()});
  return arguments;
}

void ReferenceDatabase::plant(const Sides& sides, const Value& value) {
  const Index& index = folder_.index();
  for (const TableKind kind : wins_and_losses) {
    const TableId table{subspace_of(sides), kind};
    for (int symmetry = 0; symmetry < index.symmetry_count(); ++symmetry) {
      const Bitboard winner = index.transform(symmetry, table.winner_moves() ? sides.mover : sides.other);
      const Bitboard loser = index.transform(symmetry, table.winner_moves() ? sides.other : sides.mover);
      const Entry entry = index.entry_of(winner, loser);
      tables_.at(table).at(std::size_t{entry.row} * shape_of(index, table).columns + entry.column) =
          depth_in(table, value);
    }
    write(table);
  }
}

void ReferenceDatabase::write(const TableId& table, Storage storage) const {
  const TableShape shape = shape_of(folder_.index(), table);
  const Blocking blocking = Blocking::choose(shape, 1024, 16);
  const std::vector<int>& cells = tables_.at(table);
  const int width = !with_depths_ ? 0 : std::ranges::max(cells) > 255 ? 2 : 1;
  TableWriter writer(folder_, table, width,
                     {blocking, Effort::fast, storage, with_depths_ ? std::optional(storage) : std::nullopt});
  for (std::uint32_t batch = 0; batch < blocking.batches(); ++batch) {
    Rows rows;
    rows.bits.resize(std::size_t{blocking.rows_in(batch)} * shape.row_words());
    for (std::size_t i = 0; i < std::size_t{blocking.rows_in(batch)} * shape.columns; ++i) {
      const int depth = cells[std::size_t{batch} * blocking.batch_rows * shape.columns + i];
      if (depth < 0) continue;
      const std::size_t column = i % shape.columns;
      rows.bits[i / shape.columns * shape.row_words() + column / 64] |= std::uint64_t{1} << column % 64;
      for (int byte = 0; byte < width; ++byte)
        rows.metric.push_back(static_cast<std::uint8_t>(depth >> 8 * byte));
    }
    writer.write(batch, rows.bits, rows.metric);
  }
  // Committing would wait for the disk.
  for (const auto& draft : writer.finish())
    std::filesystem::rename(draft->file().path(), folder_.path_of(draft->id()));
}

void ReferenceDatabase::misdescribe(const TableId& table,
                                    const std::function<void(TableHeader&, Sections&)>& edit) const {
  for (const Content content : all_contents) {
    const auto file = folder_.open({table, content});
    TableHeader header = file->header();
    Sections sections = file->sections();
    edit(header, sections);
    const std::vector<std::uint8_t> tail = encode(sections, content);
    header.sections_bytes = static_cast<std::uint32_t>(tail.size());
    header.sections_checksum = checksum(tail);
    std::string bytes = read_file(file->name()).substr(0, header.sections_offset);
    std::ranges::copy(encode(header), bytes.begin());
    bytes.append(tail.begin(), tail.end());
    write_file(file->name(), bytes);
  }
}

}  // namespace morris::test
