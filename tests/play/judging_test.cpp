// Verdicts, annotated PGN, a season's totals and puzzles.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "morris/analysis.hpp"
#include "morris/board.hpp"
#include "morris/play.hpp"
#include "morris/puzzles.hpp"
#include "tests/support/read_games.hpp"
#include "tests/support/solved.hpp"

namespace morris {
namespace {

using test::opened;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string verdict_on(const std::string& text, const Database& database = opened("nine-holes")) {
  const Record record = parse_record(database.game(), text);
  return verdict(database.game(), record, judge(database, record));
}

std::string annotated(const std::string& text, const Database& database) {
  const Record record = parse_record(database.game(), text);
  return to_pgn(database.game(), record, judge(database, record));
}

// 2... c3 fails to block the first player's row.
TEST(Verdict, SaysWhatHappened) {
  const std::string game = "1. a1 b2 2. a2 c3 ";
  EXPECT_THAT(verdict_on(game + "1-0"), AllOf(StartsWith("2... c3 lost the game (ply 4): Black"),
                                              EndsWith("White won: Black resigned.")));
  EXPECT_THAT(verdict_on(game + "0-1"),
              AllOf(StartsWith("Black won: White resigned in a position that was won for White."),
                    HasSubstr("White wins in 1 ply"), Not(HasSubstr("lost the game"))));
  EXPECT_THAT(verdict_on(game + "1/2-1/2"),
              StartsWith("The players agreed a draw in a position that was won for the first player."));
  EXPECT_THAT(verdict_on(game),
              AllOf(StartsWith("2... c3 was the last mistake"),
                    EndsWith("unfinished: with best play the first player wins in 1 ply.")));
  EXPECT_THAT(verdict_on("a1 b2 1-0"), StartsWith("White won: Black resigned in a drawn position."));
  EXPECT_THAT(verdict_on("a1 b2 1/2-1/2"), EndsWith("a draw from first to last. The players agreed a draw."));
  EXPECT_THAT(
      verdict_on(game + "3. a3 0-1"),
      StartsWith("The result 0-1 contradicts the final position. The first player wins: three in a row."));
  EXPECT_THAT(verdict_on("[Result \"0-1\"]" + game + "3. a3 1-0"),
              StartsWith("The Result tag, 0-1, contradicts the 1-0"));
  EXPECT_THAT(verdict_on("black=a1,a2 white=b2,c3 black-hand=1 white-hand=1 turn=black\na3"),
              HasSubstr("lost for White from the start"));
}

TEST(Verdict, HeedsTheTags) {
  EXPECT_THAT(verdict_on(R"([Termination "time forfeit"][Result "0-1"] a1 b2)"),
              StartsWith("Black won: White ran out of time in a drawn"));
  EXPECT_THAT(
      verdict_on(R"([Termination "resignation"][Result "0-1"] a1 b2)"),
      AllOf(StartsWith("Black won: White resigned in a drawn"), testing::Not(HasSubstr("contradicts"))));
  EXPECT_THAT(verdict_on(R"([Position "black=b2 black-hand=2 white-hand=3 turn=white"] 0-1)"),
              HasSubstr("The result 0-1 contradicts"));
}

TEST(Verdict, NamesTheWinsThatWereMissed) {
  EXPECT_THAT(verdict_on("1. a1 b2 2. a2 c2 3. b1 c3 4. a2-a3 b2-b3 *", opened("nine-holes")),
              HasSubstr("Earlier, the first player missed a win with 3. b1"));
}

TEST(Verdict, SeesAContradictionWithoutTables) {
  const Database none(Game::built_in("nine-holes"), test::solved_database("achi"));
  EXPECT_THAT(verdict_on("a1 b2 a2 c3 a3 0-1", none), StartsWith("The result 0-1 contradicts"));
}

TEST(Pgn, KeepsTheRecordsNumbers) {
  const Database database = opened("nine-mens-morris", 3);
  const std::string start = "white=a7,d7,c3 black=d6,f6,d2 turn=white\n";
  EXPECT_THAT(
      annotated("[Site \"PlayOK\"]\n" + start + "30. 16-22 (30. 16-3x5 {or 16-3x6}) 20-4x1 1-0", database),
      AllOf(HasSubstr("30. c3-a1 $4 {"), HasSubstr("]}\n(30. c3-g7xd6 {or 16-3x6})"),
            HasSubstr("30... d2-b6xa7"), HasSubstr("30. c3-a1 lost the game"),
            Not(HasSubstr("[Site \"PlayOK"))));
  EXPECT_THAT(annotated("1. a1 b2 2. a2 c3 3. a3", opened("nine-holes")),
              AllOf(HasSubstr("{2... c3 lost"), HasSubstr("2... c3 $4")));
}

TEST(Pgn, IsUnchangedByASecondAnnotation) {
  const Database database(Game::built_in("nine-holes"), test::solved_database("nine-holes"));
  for (const char* text :
       {"{mine} a1! {draw} b2 (c3 {win in 3}) a2 $4 C3?! {a\ttab} a3", "A title\n1. a1 2. b2 3. a2 c3 a3 1-0",
        "a1 b2 7. a2 c3 ; why?", R"([White "\""] 1... a1 2. b2 0-1)", "start",
        "[Event \"?\"] a1 2. b2 a2 3. c3", "a1 (b2 ; (\nc3) b2 {wide｝"}) {
    const std::string once = annotated(text, database);
    EXPECT_EQ(annotated(once, database), once);
  }
  std::string edited = annotated("a1 {draw} b2", database);
  edited.insert(edited.rfind('*'), "{winning, I think} ");
  EXPECT_THAT(annotated(edited, database),
              AllOf(HasSubstr("a1 {draw} {draw [%"), HasSubstr("b2 {winning, I think} {draw [%")));
}

TEST(Pgn, LosesNoWordOfTheUsers) {
  const Database database = opened("nine-holes");
  std::string edited = annotated("{Coach: No mistake was found.} a1 b2 a2 c3 $4 * {Try again}", database);
  edited.insert(edited.rfind('}'), ". Remember this");
  edited.insert(edited.find('}'), " Look closely.");
  const std::string again = annotated(edited, database);
  EXPECT_THAT(again, AllOf(HasSubstr("{Coach: No mistake was found.}"), HasSubstr("{Try again}"),
                           HasSubstr("Remember this"), HasSubstr("Look closely."), Not(HasSubstr("$4 $4"))));
  EXPECT_EQ(annotated(again, database), again);
  EXPECT_THAT(annotated("1. 5 (by 2 pieces)", opened("nine-mens-morris", 3)), HasSubstr("(by 2 pieces)"));
}

TEST(Pgn, KnowsItsOwnCommentsByTheirCommand) {
  const Database database = opened("nine-holes");
  const auto stripped = [&](const std::string& pgn) {
    return to_pgn(database.game(), without_annotations(parse_record(database.game(), pgn)));
  };
  // The user's own glyph and words stay, however like ours they are.
  for (const char* text :
       {"1. a1 {draw} 1... b2 2. a2 c3 $4 {loss; threw away a draw} *\n", "1. a1 b2 2. a2 c3 *\n"})
    EXPECT_THAT(stripped(annotated(text, database)), EndsWith(std::string("\n\n") + text));

  const std::string pgn = annotated("a1 b2 a2 c3", database);
  const std::size_t place = pgn.find("{loss") + 1;
  EXPECT_EQ(annotated(std::string(pgn).insert(place + 4, "\n  ").insert(place, " "), database), pgn);
  EXPECT_THAT(stripped(std::string(pgn).insert(place, "a ")), HasSubstr("c3 $4 {a loss"));
}

// Every sentence and comment must be known again as ours.
TEST(SlowPgn, IsUnchangedForRandomGamesAndResults) {
  Random random(3);
  for (const char* name : {"nine-holes", "five-mens-morris"}) {
    const Database database(Game::built_in(name),
                            name[0] == 'f' ? test::ranked_database(name) : test::solved_database(name));
    for (int round = 0; round < 40; ++round) {
      const std::array results = {"1-0", "0-1", "1/2-1/2", "*"};
      std::string text = fmt::format(R"([Result "{}"][Termination "{}"])", results[random() % 4],
                                     round % 5 == 0 ? "time" : "");
      Position position = database.game().start();
      for (auto plies = random() % 16; plies > 0 && !database.game().ending(position); --plies) {
        const std::vector<Move> moves = database.game().moves(position);
        const Move move = moves[random() % moves.size()];
        text += ' ' + to_text(database.game(), move);
        position = database.game().play(position, move);
      }
      const std::string once = annotated(text + ' ' + results[random() % 4], database);
      ASSERT_EQ(annotated(once, database), once);
    }
  }
}

TEST(Season, AddsUpEachPlayer) {
  const Database database = opened("nine-holes");
  Season season;
  for (const char* text : {R"([White "Zoë  K"][Black "Zoé K"] a1 b2 a2 c3 a3)",
                           R"([White "Zoé K"][Black " zoë k"] a1 b2 a2 c3 b1 1/2-1/2)", "a1"}) {
    const Record record = parse_record(database.game(), text);
    season.add(database.game(), record, judge(database, record));
  }
  const std::vector<PlayerTotals> players = season.players();
  const auto totals = [&](std::size_t place) {
    const PlayerTotals& p = players.at(place);
    return std::tuple(p.name, p.games, p.wins, p.draws, p.losses, p.moves, p.mistakes, p.missed_wins);
  };
  ASSERT_EQ(players.size(), 4U);
  EXPECT_EQ(totals(0), std::tuple("(the first player)", 1, 0, 0, 0, 1, 0, 0));
  EXPECT_FALSE(players[1].accuracy());
  EXPECT_EQ(totals(2), std::tuple("Zoé K", 2, 0, 1, 1, 5, 2, 1));
  EXPECT_EQ(totals(3), std::tuple("Zoë  K", 2, 1, 1, 0, 5, 1, 0));
  EXPECT_EQ(players[3].accuracy(), 0.8);
}

TEST(Puzzles, HaveOneQuietSolutionAndAreDistinct) {
  const Database database = opened("five-mens-morris");
  const Game& game = database.game();
  for (const PuzzleKind kind : {PuzzleKind::win, PuzzleKind::save}) {
    const PuzzleOptions options{.count = 30, .seed = 5, .kind = kind, .min_plies = 5, .max_plies = 20};
    const std::vector<Puzzle> puzzles = find_puzzles(database, options, {.threads = 1});
    std::set<std::uint64_t> keys;
    for (const Puzzle& puzzle : puzzles) {
      std::vector<Move> good;
      int longest = 0;
      for (const Move move : game.moves(puzzle.position)) {
        const Value reply = database.probe(game.play(puzzle.position, move));
        if (reply.outcome == (kind == PuzzleKind::win ? Outcome::loss : Outcome::draw)) good.push_back(move);
        EXPECT_TRUE(kind == PuzzleKind::win || reply.outcome != Outcome::loss);
        if (reply.outcome == (kind == PuzzleKind::win ? Outcome::loss : Outcome::win))
          longest = std::max(longest, *reply.plies + 1);
      }
      EXPECT_THAT(good, testing::ElementsAre(puzzle.line.at(0)));
      EXPECT_EQ(puzzle.line[0].take, no_point);
      EXPECT_EQ(puzzle.plies, longest);
      EXPECT_TRUE(longest >= 5 && longest <= 20);
      EXPECT_EQ(puzzle.line.size(), kind == PuzzleKind::win ? longest : 1);
      keys.insert(canonical_key(game, puzzle.position));
    }
    EXPECT_EQ(keys.size(), 30U);
    EXPECT_TRUE(std::ranges::is_sorted(puzzles, {}, &Puzzle::plies));
    const std::string pgn = to_pgn(game, puzzles);
    EXPECT_EQ(pgn, to_pgn(game, find_puzzles(database, options, {.threads = 3})));
    EXPECT_EQ(parse_record(game, pgn.substr(0, pgn.find("[Event", 1))).start, puzzles.at(0).position);
  }
}

TEST(SlowPuzzles, RunOutAndNeedTheirTables) {
  EXPECT_THAT(find_puzzles(opened("nine-holes"), {.count = 1000}), testing::SizeIs(testing::Lt(1000)));
  EXPECT_THROW(find_puzzles(opened("nine-mens-morris", 3), {}), MissingTable);
  const Database values(Game::built_in("achi"), test::solved_database("achi", {}, false));
  EXPECT_FALSE(find_puzzles(values, {.count = 1}).at(0).plies);
  EXPECT_THROW(find_puzzles(values, {.max_plies = 9}), MissingTable);
}

}  // namespace
}  // namespace morris
