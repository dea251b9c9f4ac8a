#include "morris/ranks.hpp"

#include <gmock/gmock.h>

#include "db/generate/solve.hpp"
#include "morris/notation.hpp"
#include "morris/stats.hpp"
#include "morris/verify.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace morris::test {
namespace {

class RankFiles : public testing::Test {
 protected:
  RankFiles() { solve(whole_, {.ranks = true}); }

  [[nodiscard]] Database open(const char* name) const { return Database(game_, scratch_.path() / name); }
  [[nodiscard]] Folder folder(const char* name) const { return {game_, scratch_.path() / name}; }

  static std::vector<std::optional<Rank>> ranks_in(const Answer& answer) {
    std::vector ranks = {answer.value.rank};
    for (const ScoredMove& scored : answer.moves) ranks.push_back(scored.value.rank);
    return ranks;
  }

  void expect_same_answers(const Database& database) const {
    for (std::size_t seen = 0; const auto& [position, value] : values_in(whole_, game_.subspaces())) {
      if (seen++ % 97 != 0) continue;
      const Answer expected = whole_.query(position, Detail::full);
      ASSERT_EQ(expected.value.rank.has_value(), value.outcome == Outcome::draw) << to_text(game_, position);
      ASSERT_EQ(rank_of(database, position), expected.value.rank) << to_text(game_, position);
      ASSERT_EQ(ranks_in(database.query(position, Detail::full)), ranks_in(expected))
          << to_text(game_, position);
    }
  }

  Game game_ = ladder_game();
  Scratch scratch_;
  Database whole_ = open("whole");
};

TEST_F(RankFiles, AreAddedToAnOpenDatabaseWithoutTouchingItsOtherFiles) {
  const Database database = open("grown");
  solve(database);
  const std::filesystem::path wins = folder("grown").path_of({{{4, 4, 0, 0}}});
  const auto written = std::filesystem::last_write_time(wins);
  const Position drawn = game_.start();
  EXPECT_EQ(rank_of(database, drawn), std::nullopt);
  solve(database, {.ranks = true});
  EXPECT_NE(rank_of(database, drawn), std::nullopt);
  EXPECT_EQ(std::filesystem::last_write_time(wins), written);
  EXPECT_EQ(hashes_in(folder("grown")), hashes_in(folder("whole")));
  EXPECT_EQ(solve(database, {.ranks = true}).files, 0U);
}

TEST_F(RankFiles, ArePackedUnlessDeclinedAndGiveTheSameAnswers) {
  pack(whole_, open("values"), {.depths = Depths::none});
  EXPECT_EQ(contents_of(open("values")).with_ranks, 0U);
  pack(whole_, open("plain"), {.ranks = false});
  EXPECT_EQ(contents_of(open("plain")).with_ranks, 0U);
  EXPECT_THROW(pack(open("plain"), open("none"), {.ranks = true}), MissingTable);

  pack(whole_, open("packed"));
  solve(open("direct"), {.packed = true, .ranks = true});
  solve(open("plain"), {.packed = true, .ranks = true});
  EXPECT_FALSE(stored_in(folder("packed")).contains("3-4-1-0.ranks"));
  for (const char* name : {"packed", "direct", "plain"}) {
    SCOPED_TRACE(name);
    EXPECT_EQ(stored_in(folder(name)), stored_in(folder("packed")));
    EXPECT_EQ(hashes_in(folder(name)), hashes_in(folder("whole")));
  }
  expect_same_answers(open("packed"));
  EXPECT_EQ(verify(open("packed"), {.full = true}).verdict, Verdict::proved);
}

TEST_F(RankFiles, OfAPartAreThoseOfTheWholeGame) {
  solve(open("part"), {.depths = Depths::none, .up_to = 4, .ranks = true});
  EXPECT_EQ(contents_of(open("part")).with_ranks, 4U);
  EXPECT_THAT(hashes_in(folder("part")), testing::IsSubsetOf(hashes_in(folder("whole"))));
  EXPECT_EQ(solve(open("part"), {.depths = Depths::none, .up_to = 4, .ranks = true}).files, 0U);
}

TEST_F(RankFiles, ComeOfTheSamePassesAsTheDepthsUnlessThoseAreThere) {
  for (const bool wide : {false, true}) {
    int joined = 0;
    const SolveHooks hooks{.on_step = [&](const Step& step) { joined += step.with_depths ? 1 : 0; },
                           .wide_depths = wide};
    const Folder apart = folder(wide ? "apart-wide" : "apart");
    solve(apart, {}, {}, hooks);
    solve(apart, {.ranks = true}, {}, hooks);
    EXPECT_EQ(joined, 0);
    const Folder together = folder(wide ? "together-wide" : "together");
    solve(together, {.ranks = true}, {}, hooks);
    EXPECT_GT(joined, 0);
    EXPECT_EQ(hashes_in(together), hashes_in(apart));
    EXPECT_EQ(hashes_in(together), hashes_in(folder("whole")));
  }
}

TEST_F(RankFiles, AreResumedAfterAnyStep) {
  solve(open("added"));
  for (const std::string name : {"added", "fresh"}) {
    for (bool done = false; !done;) {
      int steps = 0;
      const auto stop_after_three = [&](const Step& step) {
        if (step.metric == Metric::rank && ++steps > 3) throw Cancelled();
      };
      try {
        solve(folder(name.c_str()), {.ranks = true}, {}, {.on_step = stop_after_three});
        done = true;
      } catch (const Cancelled&) {
        EXPECT_EQ(open("added").query(game_.start(), Detail::full).value.outcome,
                  whole_.outcome(game_.start()));
      }
    }
    EXPECT_EQ(hashes_in(folder(name.c_str())), hashes_in(folder("whole")));
  }
}

TEST_F(RankFiles, AreRepairedWhenDamagedOrLost) {
  const Folder files = folder("whole");
  const auto sound = hashes_in(files);
  for (const Content content : all_contents) {
    const FileId file{draws_of({4, 4, 0, 0}), content};
    std::filesystem::resize_file(files.path_of(file), header_bytes + 1);
    const Position position = position_in(game_, file.table.subspace).value_or(game_.start());
    EXPECT_THROW(static_cast<void>(rank_of(open("whole"), position)), DamagedTable);
    solve(whole_, {.repair = true});
    std::filesystem::remove(files.path_of({draws_of({4, 5, 0, 0}), content}));
    EXPECT_EQ(verify(whole_).verdict, Verdict::incomplete);
    solve(whole_, {.repair = true});
    EXPECT_EQ(hashes_in(files), sound);
  }
}

TEST(Format, RanksOfVersionOneStayReadable) {
  const std::filesystem::path tables = std::filesystem::path(MORRIS_SOURCE_DIR) / "data/format-1/ranked";
  const Database released(Game::from_json(read_file(tables / "ladder.json")), tables);
  const Scratch scratch;
  const Database fresh(released.game(), scratch.path());
  solve(fresh, {.depths = Depths::none, .ranks = true});
  EXPECT_THAT(verify(released, {.full = true}).problems, testing::IsEmpty());
  std::set<std::optional<Rank>> ranks;
  for (const auto& [position, value] : values_in(fresh, {{5, 4, 0, 0}, {4, 4, 1, 1}})) {
    ASSERT_EQ(rank_of(released, position), *ranks.insert(rank_of(fresh, position)).first);
  }
  EXPECT_GT(ranks.size(), 3U);
}

}  // namespace
}  // namespace morris::test
