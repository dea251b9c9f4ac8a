// Probing and checking need nothing of an archive but its bytes.
#include <gmock/gmock.h>

#include <mutex>
#include <tuple>

#include "db/probe/prober.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/stats.hpp"
#include "morris/verify.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

/// A table's file, an offset and a size.
using FileRange = std::tuple<std::string, std::uint64_t, std::uint64_t>;

struct Unreachable : std::exception {};

/// What the sources of an archive have been asked for.
struct Traffic {
  /// Whether the first read of each range throws Unreachable, as a failing source might.
  bool remote = false;
  std::mutex mutex;
  std::set<FileRange> read;
  std::set<FileRange> hinted;
};

class MemorySource final : public ByteSource {
 public:
  MemorySource(std::filesystem::path name, std::string bytes, Traffic& traffic)
      : name_(std::move(name)), bytes_(std::move(bytes)), traffic_(traffic) {}

  [[nodiscard]] const std::filesystem::path& name() const override { return name_; }
  [[nodiscard]] std::uint64_t size() const override { return bytes_.size(); }

  [[nodiscard]] std::size_t read(std::uint64_t offset, std::span<std::uint8_t> out) const override {
    const std::scoped_lock lock(traffic_.mutex);
    if (traffic_.read.emplace(name_.string(), offset, out.size()).second && traffic_.remote)
      throw Unreachable();
    return bytes_.copy(reinterpret_cast<char*>(out.data()), out.size(), offset);
  }

  void prefetch(ByteRange range) const override {
    const std::scoped_lock lock(traffic_.mutex);
    traffic_.hinted.emplace(name_.string(), range.offset, range.size);
  }

 private:
  std::filesystem::path name_;
  std::string bytes_;
  Traffic& traffic_;
};

/// A copy of a game's folder, under a name that leads nowhere on the disk.
class MemoryArchive final : public Archive {
 public:
  MemoryArchive(const Game& game, std::filesystem::path database, Traffic& traffic)
      : Archive(game),
        database_(std::move(database)),
        name_("memory:" + folder_name(game)),
        traffic_(traffic) {
    const Folder folder(game, database_);
    for (const FileId& file : folder.list()) files_[file] = read_file(folder.path_of(file));
  }

  [[nodiscard]] const std::filesystem::path& path() const override { return name_; }
  [[nodiscard]] std::unique_ptr<Archive> sibling(const Game& game) const override {
    return std::make_unique<MemoryArchive>(game, database_, traffic_);
  }

 private:
  [[nodiscard]] std::vector<FileId> list_files() const override {
    std::vector<FileId> files;
    files.reserve(files_.size());
    for (const auto& [file, bytes] : files_) files.push_back(file);
    return files;
  }

  [[nodiscard]] std::unique_ptr<ByteSource> open_source(const FileId& file) const override {
    if (!files_.contains(file)) return nullptr;
    return std::make_unique<MemorySource>(path_of(file), files_.at(file), traffic_);
  }

  std::filesystem::path database_;
  std::filesystem::path name_;
  std::map<FileId, std::string> files_;
  Traffic& traffic_;
};

class Archives : public testing::Test {
 protected:
  Database in_memory(const Game& game, const std::filesystem::path& database) {
    return open_database(std::make_shared<MemoryArchive>(game, database, traffic));
  }

  /// Asks again after each Unreachable, and counts those in `rounds`.
  Answer query_in_rounds(const Database& database, const Position& position, Detail detail) {
    for (;; ++rounds) {
      try {
        return database.query(position, detail);
      } catch (const Unreachable&) {  // NOLINT(bugprone-empty-catch): the range is there in the next round
      }
    }
  }

  Traffic traffic;
  std::size_t rounds = 0;
  Scratch scratch;
};

TEST_F(Archives, InMemoryAreProbedCountedAndProved) {
  const Game game = Game::built_in("nine-holes");
  const std::filesystem::path tables = std::filesystem::path(MORRIS_SOURCE_DIR) / "data/format-1/packed";
  const Database folder(game, tables);
  const Database memory = in_memory(game, tables);
  EXPECT_EQ(values_in(memory, game.subspaces()), values_in(folder, game.subspaces()));
  EXPECT_EQ(contents_of(memory).bytes, contents_of(folder).bytes);
  EXPECT_NO_THROW(check_perfect_play(memory, game.start()));
  EXPECT_EQ(verify(memory, {.full = true}).verdict, Verdict::proved);

  const Database copy(game, scratch.path());
  pack(memory, copy);
  EXPECT_EQ(values_in(copy, game.subspaces()), values_in(folder, game.subspaces()));
}

TEST_F(Archives, ThatAreNoFoldersNameWhatTheyLackButCannotBeSolvedInto) {
  const Game game = Game::built_in("nine-holes");
  const Database empty = in_memory(game, scratch.path());
  EXPECT_THAT(
      [&] { return empty.probe(game.start()); },
      testing::ThrowsMessage<MissingTable>(testing::HasSubstr((empty.folder() / "0-0-3-3.").string())));
  EXPECT_THROW(check_perfect_play(empty, game.start()), MissingTable);
  EXPECT_FALSE(remedy_for(empty, SolveOptions{}));
  EXPECT_THAT([&] { solve(empty); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("is not a folder")));
}

// The first read of every range throws, so the rounds are as many as the ranges only if nothing is swallowed.
TEST_F(Archives, PassASourcesExceptionThroughEveryDerivationAndTheTries) {
  const Game game = ladder_game(R"("pieces": 4)");
  const Database folder(game, scratch.path());
  solve(folder, {.packed = true, .ranks = true});
  const Database memory = in_memory(game, scratch.path());
  traffic.remote = true;
  bool tried = false;
  Position position = game.start();
  for (int ply = 0; ply < 12 && !game.moves(position).empty(); ++ply) {
    const Detail detail = ply == 7 ? Detail::tries : Detail::full;
    const Answer answer = query_in_rounds(memory, position, detail);
    ASSERT_EQ(answer, folder.query(position, detail));
    tried = tried || (answer.moves.front().tried && answer.value.rank);
    position = game.play(position, answer.moves.front().move);
  }
  EXPECT_TRUE(tried);
  EXPECT_EQ(rounds, traffic.read.size());
}

TEST_F(Archives, FindTheTablesOfTheFiftyMoveRuleInTheirSibling) {
  const Game game = Game::built_in("nine-mens-morris");
  for (const int limit : {0, fifty_move_rule})
    solve(Database(game.with_move_limit(limit), scratch.path()), {.up_to = 3});
  const Database memory = in_memory(game, scratch.path());
  traffic.remote = true;
  const Position late = parse_position(game, "black=c4,e5,f2 white=d3,d5,e3 turn=black clock=96");
  EXPECT_EQ(query_in_rounds(memory, late, Detail::full).value.fifty_moves, FiftyMoves::draws);
  EXPECT_EQ(rounds, traffic.read.size());
}

TEST_F(Archives, AreToldOfTheIndexPagesThatDepthsWillNeed) {
  const Game game = Game::built_in("nine-mens-morris");
  const Database memory = in_memory(game, solved_database(game.name(), 3));
  values_in(memory, {{3, 3, 0, 0}});
  EXPECT_THAT(traffic.hinted, testing::Not(testing::IsEmpty()));
  EXPECT_THAT(traffic.hinted, testing::IsSubsetOf(traffic.read));
}

}  // namespace
}  // namespace morris::test
