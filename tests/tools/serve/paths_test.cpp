// No reply holds a path of the machine, and the terminal gets what the reply leaves out.
#include "tests/support/databases.hpp"
#include "tests/tools/serve/requests.hpp"

namespace morris::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class ServedPaths : public testing::Test {
 protected:
  /// Asks each route that reads tables, as a client behind a proxy does.
  std::vector<std::string> replies_of_routes(const Site& site) const {
    const std::string line = R"({"moves": ["a1"]})";
    std::vector<std::string> replies;
    for (const HttpRequest& request :
         {get("/api/query?position=start"), get("/api/stats"), get("/api/puzzles"),
          get("/api/puzzles?max_plies=9"), get("/api/diagram?position=start&values=true"),
          get("/api/remedy?for=fifty-moves"), get("/api/remedy?for=perfect"), post("/api/analyze", line),
          post("/api/pgn?annotate=true", line), post("/api/move", R"({"level": "perfect"})"),
          get("/api/games")}) {
      replies.push_back(send(request, site).body);
      EXPECT_THAT(replies.back(), Not(HasSubstr(scratch_.path().filename()))) << request.target;
      EXPECT_THAT(replies.back(), Not(HasSubstr("secret"))) << request.target;
    }
    return replies;
  }

  Site site_on(const std::filesystem::path& directory) {
    return Site({.game = Game::built_in("nine-holes"),
                 .directory = directory,
                 .game_argument = scratch_.path() / "holes.json",
                 .directory_argument = database_,
                 .program = scratch_.path() / "morris"},
                loopback, [&](std::string_view message) { told_.emplace_back(message); });
  }

  Scratch scratch_;
  std::filesystem::path database_ = scratch_.path() / "secret";
  std::vector<std::string> told_;
};

TEST_F(ServedPaths, GoToTheTerminalOnceForEachCommand) {
  const Site site = site_on(std::filesystem::relative(database_));
  EXPECT_THAT(replies_of_routes(site).front(), HasSubstr("\"morris solve --game FILE --db DIR"));
  const std::string command =
      (scratch_.path() / "morris").string() + " solve --game " + scratch_.path().string();
  EXPECT_THAT(told_, testing::AllOf(Not(testing::IsEmpty()), testing::Each(HasSubstr(command)),
                                    testing::Each(HasSubstr("--db " + database_.string()))));
  const std::size_t commands = told_.size();
  replies_of_routes(site);
  EXPECT_EQ(told_.size(), commands);
}

TEST_F(ServedPaths, AreNotInTheCauseOfDamage) {
  copy_database(solved_database("nine-holes"), database_);
  for (const auto& file : std::filesystem::directory_iterator(database_ / "nine-holes")) write_file(file, "");
  EXPECT_THAT(replies_of_routes(site_on(database_)).front(), HasSubstr("\"error\": \"0-0-3-3."));
}

TEST_F(ServedPaths, AreNotInTheSystemsErrors) {
  std::filesystem::create_directory(database_);
  std::filesystem::create_symlink(database_ / "nine-holes", database_ / "nine-holes");
  EXPECT_THAT(replies_of_routes(site_on(database_)).front(), HasSubstr(R"("kind": "system")"));
  EXPECT_THAT(told_, testing::Contains(HasSubstr(database_)));
}

TEST_F(ServedPaths, AreNotInTheCauseOfAFileInTheWay) {
  const Site site = site_on(database_ / "below");
  write_file(database_, "");
  EXPECT_THAT(replies_of_routes(site), testing::Contains(HasSubstr("DIR is a file")));
}

TEST(Terminal, ForgetsTheOldestSubjectsAlone) {
  std::size_t printed = 0;
  Terminal terminal([&](std::string_view) { ++printed; });
  const auto tell = [&](std::size_t subject) {
    terminal.tell_once(std::to_string(subject), [] { return ""; });
  };
  for (std::size_t subject = 0; subject <= Terminal::remembered; ++subject) tell(subject);
  tell(1);
  EXPECT_EQ(printed, Terminal::remembered + 1);
  tell(0);
  EXPECT_EQ(printed, Terminal::remembered + 2);
}

}  // namespace
}  // namespace morris::test
