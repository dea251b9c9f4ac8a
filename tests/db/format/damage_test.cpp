#include <gmock/gmock.h>

#include <cstring>

#include "db/generate/solve.hpp"
#include "db/generate/table_writer.hpp"
#include "morris/arrays.hpp"
#include "morris/verify.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Damage : public testing::Test {
 protected:
  Damage() { copy_database(solved_database("nine-holes"), scratch.path()); }

  /// Writes `content` to the file. Each answer must then be right, or an error that names the file.
  void expect_right_or_refused(const std::filesystem::path& file, const std::string& content) {
    write_file(file, content);
    const Database database(game, scratch.path());
    try {
      for (const auto& [position, value] : right) ASSERT_EQ(database.probe(position), value);
    } catch (const DamagedTable& error) {
      ASSERT_EQ(error.file(), file);
    }
    try {
      std::vector<Position> positions;
      ValueRows wanted;
      for (const auto& [position, value] : right) {
        positions.push_back(position);
        wanted.push_back(value);
      }
      const ValueRows found = probe_many(Database(game, scratch.path(), 0), positions);
      ASSERT_EQ(found.outcomes, wanted.outcomes);
      ASSERT_EQ(found.plies, wanted.plies);
    } catch (const DamagedTable& error) {
      ASSERT_EQ(error.file(), file);
    }
    ASSERT_THROW(open_table_file(file)->check(), DamagedTable);
  }

  void expect_refused(const std::string& cause) {
    const auto probe = [&] { values_in(Database(game, scratch.path()), {moving}); };
    EXPECT_THAT(probe, ThrowsMessage<DamagedTable>(AllOf(HasSubstr(wins.string()), HasSubstr(cause))));
  }

  /// Changes a field of the header, and mends its checksum.
  void forge(std::size_t offset, std::uint32_t value) {
    std::string content = read_file(wins);
    std::memcpy(&content[offset], &value, sizeof value);
    const std::uint64_t sum = checksum(bytes_of(std::span<const char>(content).first(header_bytes - 8)));
    std::memcpy(&content[header_bytes - 8], &sum, sizeof sum);
    write_file(wins, content);
  }

  static constexpr Subspace moving{3, 3, 0, 0};
  Game game = Game::built_in("nine-holes");
  Scratch scratch;
  Folder folder{game, scratch.path()};
  std::filesystem::path wins = folder.path_of({{moving, TableKind::wins}, Content::values});
  std::filesystem::path depths = folder.path_of({{moving, TableKind::losses}, Content::metric});
  std::vector<std::pair<Position, Value>> right =
      values_in(Database(game, solved_database("nine-holes")), {moving});
};

TEST_F(Damage, NoFlippedByteGivesAWrongAnswer) {
  for (const auto& file : {wins, depths}) {
    const std::string sound = read_file(file);
    for (std::size_t at = 0; at < sound.size() && !HasFailure(); ++at) {
      std::string flipped = sound;
      flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
      expect_right_or_refused(file, flipped);
    }
    write_file(file, sound);
  }
}

TEST_F(Damage, NoTruncationGivesAWrongAnswer) {
  for (const auto& file : {wins, depths}) {
    const std::string sound = read_file(file);
    for (std::size_t size = 0; size < sound.size() && !HasFailure(); ++size)
      expect_right_or_refused(file, sound.substr(0, size));
    write_file(file, sound);
  }
}

TEST_F(Damage, AFileTruncatedWhileOpenIsRefused) {
  const Database database(game, scratch.path(), 0);
  ASSERT_EQ(values_in(database, {moving}), right);
  std::filesystem::resize_file(wins, header_bytes + 20);
  EXPECT_THAT([&] { values_in(database, {moving}); }, ThrowsMessage<DamagedTable>(HasSubstr("truncated")));
}

TEST_F(Damage, AnotherTableIsRefused) {
  write_file(wins, read_file(folder.path_of({{moving, TableKind::losses}, Content::values})));
  expect_refused("it holds another table, 3-3-0-0.losses");
}

TEST_F(Damage, OtherRulesAreRefused) {
  write_file(wins, read_file(solved_database("nine-holes-free") / "nine-holes-free" / wins.filename()));
  expect_refused("other rules");
}

TEST_F(Damage, ANewerFormatIsRefusedAndNeverReplaced) {
  forge(8, format_version + 1);
  expect_refused("newer");
  const std::string newer = read_file(wins);
  EXPECT_THROW(solve(folder), NewerTable);
  EXPECT_THROW(solve(folder, {.repair = true}), NewerTable);
  EXPECT_THROW(pack(Database(game, solved_database("nine-holes")), Database(game, scratch.path())),
               NewerTable);
  EXPECT_EQ(read_file(wins), newer);
}

TEST_F(Damage, ANewerFileStandsInTheWayOnlyOfWhatNeedsIt) {
  const std::filesystem::path lost = folder.path_of({{moving, TableKind::losses}});
  const Database database(game, scratch.path());
  std::filesystem::remove(lost);
  wins = folder.path_of({{game.start().subspace(), TableKind::wins}});
  forge(8, format_version + 1);
  EXPECT_FALSE(remedy_for(database, folder.missing({{moving, TableKind::losses}}), {game.start()}));
  solve(database, remedy_for(database, folder.missing({{moving, TableKind::losses}})).value().options);
  EXPECT_EQ(values_in(database, {moving}), right);
}

TEST_F(Damage, ThatIsRepairedIsGoneForAReaderThatMetIt) {
  for (const auto& file : {wins, folder.path_of({{moving, TableKind::wins}, Content::metric})}) {
    const Database reader(game, scratch.path());
    damage(file);
    EXPECT_THROW(values_in(reader, {moving}), DamagedTable);
    solve(folder, {.repair = true});
    EXPECT_EQ(values_in(reader, {moving}), right);
  }
}

TEST_F(Damage, ForgedSizesAreRefusedBeforeAnythingIsAllocated) {
  const std::string sound = read_file(wins);
  // These offsets are those of the rows, the columns, the rows per batch, the words per block, and the
  // sections' bytes.
  for (const std::size_t offset : {32, 36, 40, 44, 80}) {
    for (const std::uint32_t value : {0U, 1U << 31, ~0U}) {
      write_file(wins, sound);
      forge(offset, value);
      expect_refused("");
    }
  }
}

TEST_F(Damage, ALostFileIsMissingAndNotDerived) {
  std::filesystem::remove(wins);
  EXPECT_THROW(values_in(Database(game, scratch.path()), {moving}), MissingTable);
}

TEST_F(Damage, ABitInThePaddingIsNeitherWrittenNorRead) {
  TableHeader header = open_table_file(wins)->header();
  const TableShape shape = header.blocking.shape;
  header.blocking = Blocking::choose(shape, 1024, 1024);
  std::vector<std::uint64_t> bits(shape.rows);
  bits.back() = std::uint64_t{1} << shape.columns;
  EXPECT_THROW(TableWriter(folder, header.table, 0, {header.blocking}).write(0, bits, {}), std::logic_error);

  Draft draft(folder, header);
  const Bytes frame = compress(bytes_of(std::span<const std::uint64_t>(bits)), Content::values, Effort::fast);
  draft.file().write(header.blocks_offset(), frame);
  header.sections_offset = header.blocks_offset() + frame.size();
  const IndexEntry entry{header.blocks_offset(), static_cast<std::uint32_t>(frame.size()),
                         checksum(frame, block_seed(header))};
  draft.finish(header, {&entry, 1}, {rules_text(game)});
  Rows rows;
  EXPECT_THAT([&] { read_batch(*open_table_file(draft.file().path()), nullptr, 0, rows); },
              ThrowsMessage<DamagedTable>(HasSubstr("past the end of a row")));
}

TEST(Sections, OfAnUnknownKindAreSkipped) {
  const std::vector<std::uint8_t> known = encode(Sections{"rules", {0, 7}, {3, 4}}, Content::metric);
  std::vector<std::uint8_t> bytes = {'N', 'E', 'W', '!', 2, 0, 0, 0, 0xFF, 0xFF};
  std::ranges::copy(known, std::back_inserter(bytes));
  EXPECT_EQ(encode(decode_sections(bytes, Content::metric, "file"), Content::metric), known);
}

TEST(Format, VersionOneIsExtended) {
  const Game game = Game::built_in("nine-holes");
  const Position handicap = game.position(morris::Setup{.black = 1, .black_hand = 2, .white_hand = 3});
  const Scratch scratch;
  copy_database(std::filesystem::path(MORRIS_SOURCE_DIR) / "data/format-1/packed", scratch.path());
  const Database database(game, scratch.path());
  solve(database);
  solve(database, {.positions = {handicap}});
  EXPECT_EQ(verify(database, {.full = true}).verdict, Verdict::proved);
  EXPECT_EQ(stored_in(Folder(game, scratch.path())).size(), Folder(game, scratch.path()).list().size());
}

TEST(Format, DistancesOfVersionOneStayReadable) {
  const Game game = Game::built_in("three-mens-morris").with_move_limit(4);
  const std::filesystem::path tables = std::filesystem::path(MORRIS_SOURCE_DIR) / "data/format-1/limited";
  const Scratch scratch;
  solve(Database(game, scratch.path()));
  EXPECT_EQ(verify(Database(game, tables), {.full = true}).verdict, Verdict::proved);
  EXPECT_EQ(hashes_in(Folder(game, tables)), hashes_in(Folder(game, scratch.path())));
}

TEST(Format, VersionOneStaysReadable) {
  const Game game = Game::built_in("nine-holes");
  const auto expected = values_in(Database(game, solved_database("nine-holes")), game.subspaces());
  for (const char* kind : {"full", "packed"}) {
    const std::filesystem::path database = std::filesystem::path(MORRIS_SOURCE_DIR) / "data/format-1" / kind;
    EXPECT_EQ(values_in(Database(game, database), game.subspaces()), expected);
    EXPECT_EQ(hashes_in(Folder(game, database)), hashes_in(Folder(game, solved_database("nine-holes"))));
  }
}

}  // namespace
}  // namespace morris::test
