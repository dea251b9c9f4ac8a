#include <gmock/gmock.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>

#include "morris/notation.hpp"
#include "solver/game/moves.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/program.hpp"
#include "tests/support/reference_database.hpp"

namespace morris::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// These tests run on a user's game, so that no reference hash can give a fault away.
class VerifyCommand : public testing::Test {
 protected:
  const std::string rules = small_game_json(R"("pieces": 4, "flying": 0)");
  static constexpr Subspace endgame{3, 3, 0, 0};

  VerifyCommand() { set_variable("XDG_CACHE_HOME", cache_.path()); }

  [[nodiscard]] Result run(std::vector<std::string> options) const {
    options.insert(options.begin(), "verify");
    return run_morris(database_.command(options));
  }

  [[nodiscard]] Sides find(Outcome outcome) const {
    for (const Sides& sides : database_.reference().positions()) {
      const Value value = database_.reference().value(sides);
      if (subspace_of(sides) == endgame && value.outcome == outcome && value.plies.value_or(3) >= 3)
        return sides;
    }
    throw std::logic_error("the game has no such position");
  }

  /// Marks each draw of the endgame as won when it is to move and as lost otherwise, as far as those claims
  /// support each other. Returns how many positions then claim a win falsely.
  static int plant_cycles(ReferenceDatabase& made) {
    const Definition& game = made.folder().definition();
    std::array<std::set<Sides>, 2> claims;
    for (const Sides& sides : made.reference().positions()) {
      if (subspace_of(sides) != endgame || made.reference().value(sides).outcome != Outcome::draw) continue;
      for (auto& claimed : claims) claimed.insert(sides);
    }
    const auto supported = [&](const Sides& sides, bool wins) {
      bool any = false;
      bool all = true;
      for_each_move(game, sides, [&](Move move) {
        const Sides next = after(sides, move);
        const bool marked =
            claims[wins ? 1 : 0].contains(next) ||
            (move.take == no_point && !wins && made.reference().value(next).outcome == Outcome::win);
        any = any || marked;
        all = all && marked;
      });
      return wins ? any : all;
    };
    while (std::erase_if(claims[0], [&](const Sides& sides) { return !supported(sides, true); }) +
               std::erase_if(claims[1], [&](const Sides& sides) { return !supported(sides, false); }) >
           0) {
    }
    const Index& index = made.folder().index();
    for (const TableId table : {TableId{endgame, TableKind::wins}, TableId{endgame, TableKind::losses}}) {
      for (const Sides& sides : claims[table.winner_moves() ? 0 : 1]) {
        const Entry entry = table.winner_moves() ? index.entry_of(sides.mover, sides.other)
                                                 : index.entry_of(sides.other, sides.mover);
        made.depths(table)[entry.row * shape_of(index, table).columns + entry.column] = 50;
      }
      made.write(table);
    }
    return static_cast<int>(claims[0].size());
  }

  Scratch cache_;
  ReferenceDatabase database_{rules};
};

TEST_F(VerifyCommand, SaysWhatASampleLeavesOpen) {
  const Result result = run({});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("PASSED"), HasSubstr("not a proof"), HasSubstr("no reference hashes")));
}

TEST_F(VerifyCommand, ReportsAProofInJson) {
  const Result result = run({"--full", "--json"});
  ASSERT_EQ(result.status, 0) << result.err;
  const auto report = nlohmann::json::parse(result.out);
  const Value start = database_.reference().value(database_.folder().game().start().sides());
  EXPECT_EQ(report["result"], "proved");
  EXPECT_EQ(report["rules"], rules_text(database_.folder().game()));
  EXPECT_EQ(report["start"]["value"], std::string(to_text(start.outcome)));
  EXPECT_EQ(report["tables"].size(), 2 * database_.folder().game().subspaces().size());
  EXPECT_TRUE(report["not_checked"].empty());
}

TEST_F(VerifyCommand, CatchesAWinStoredAsADraw) {
  const Sides sides = find(Outcome::win);
  const int plies = database_.reference().value(sides).plies.value_or(0);
  database_.plant(sides, {});
  const Result result = run({"--full"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, AllOf(HasSubstr("3-3-0-0.wins:"), HasSubstr("turn=black"), HasSubstr("FAILED"),
                                HasSubstr("stored: not a win; derived: win in " + std::to_string(plies))));
  EXPECT_EQ(run({"--sample", "1000000"}).status, 1);
}

TEST_F(VerifyCommand, CatchesADrawStoredAsALoss) {
  database_.plant(find(Outcome::draw), {Outcome::loss, 6});
  const Result result = run({"--full"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("3-3-0-0.losses:"), HasSubstr("stored: loss in 6; derived: not a loss")));
}

TEST_F(VerifyCommand, CatchesADepthOffByTwo) {
  const Sides sides = find(Outcome::win);
  const int plies = database_.reference().value(sides).plies.value_or(0);
  for (const int planted : {plies + 2, plies - 2, plies + 512}) {
    database_.plant(sides, {Outcome::win, planted});
    const Result result = run({"--full"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, AllOf(HasSubstr("3-3-0-0.win-depths:"),
                                  HasSubstr("stored: win in " + std::to_string(planted)),
                                  HasSubstr("derived: win in " + std::to_string(plies))));
  }
}

TEST_F(VerifyCommand, CatchesACycleOfWinsOnlyWithDepths) {
  ASSERT_GT(plant_cycles(database_), 0);
  const Result result = run({"--full", "--up-to", "3"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("stored: win in 99; derived: win in 101"));

  ReferenceDatabase values_only(rules, false);
  plant_cycles(values_only);
  const Result partial = run_morris(values_only.command({"verify", "--full", "--up-to", "3"}));
  EXPECT_EQ(partial.status, 0);
  EXPECT_THAT(partial.out, AllOf(HasSubstr("PARTIAL"), HasSubstr("a cycle of positions")));
}

TEST_F(VerifyCommand, CatchesAFalseDescription) {
  const std::map<std::string, std::function<void(TableHeader&, Sections&)>> edits{
      {"count", [](TableHeader& header, Sections&) { ++header.count; }},
      {"hash of values", [](TableHeader& header, Sections&) { ++header.values_hash; }},
      {"hash of the metric", [](TableHeader& header, Sections&) { ++header.metric_hash; }},
      {"histogram", [](TableHeader&, Sections& sections) { sections.histogram.push_back(1); }},
      {"longest example", [](TableHeader&, Sections& sections) { sections.longest = {}; }}};
  for (const auto& [what, edit] : edits) {
    for (const Storage storage : {Storage::stored, Storage::left_out}) {
      database_.write({endgame, TableKind::wins}, storage);
      database_.misdescribe({endgame, TableKind::wins}, edit);
      const Result result = run({"--full", "--up-to", "3"});
      EXPECT_EQ(result.status, 1);
      EXPECT_THAT(result.out, HasSubstr("do not give the " + what));
    }
  }
}

TEST_F(VerifyCommand, NamesEachDamagedFile) {
  const auto flipped = database_.folder().path_of({{endgame, TableKind::wins}});
  const auto emptied = database_.folder().path_of({{{4, 4, 0, 0}, TableKind::losses}, Content::metric});
  std::string bytes = read_file(flipped);
  bytes[header_bytes + 9] ^= 1;
  write_file(flipped, bytes);
  write_file(emptied, "");
  for (const Result& result : {run({}), run({"--full"})}) {
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, AllOf(HasSubstr(flipped.string()), HasSubstr(emptied.string())));
  }
}

TEST_F(VerifyCommand, NamesALostFile) {
  for (const Content content : {Content::metric, Content::values}) {
    const auto lost = database_.folder().path_of({{{4, 3, 0, 0}, TableKind::losses}, content});
    std::filesystem::remove(lost);
    for (const Result& result : {run({}), run({"--full"})}) {
      EXPECT_EQ(result.status, 3);
      EXPECT_THAT(result.out, HasSubstr("missing: " + lost.string()));
      EXPECT_THAT(result.err, HasSubstr("solve"));
    }
  }
}

TEST_F(VerifyCommand, PassesAClosedPartAsPartial) {
  for (const FileId& file : database_.folder().list()) {
    if (file.table.subspace != endgame) std::filesystem::remove(database_.folder().path_of(file));
  }
  const Result result = run({"--full"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("PARTIAL"));
  EXPECT_THAT(run({"--full", "--up-to", "3"}).out, HasSubstr("PROVED"));
  std::filesystem::remove_all(database_.folder().path());
  EXPECT_EQ(run({}).status, 3);
}

TEST(VerifyReference, TellsTheReferenceTablesFromOthers) {
  ReferenceDatabase made("nine-holes");
  EXPECT_THAT(run_morris(made.command({"verify"})).out, HasSubstr("sound files have the reference hashes"));
  made.plant(made.folder().game().start().sides(), {Outcome::win, 9});
  const Result result = run_morris(made.command({"verify"}));
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("not the reference table"));
}

}  // namespace
}  // namespace morris::test
