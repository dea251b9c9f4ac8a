// The API's routes as the server offers them, held against the commands.
#include <fmt/format.h>

#include "api/api.hpp"
#include "db/format/folder.hpp"
#include "tests/support/databases.hpp"
#include "tests/tools/serve/requests.hpp"

namespace morris::test {
namespace {

using testing::HasSubstr;

TEST(Site, AnswersAsTheCommandsDo) {
  const std::string position = "black=a1,b1 white=a3 black-hand=1 white-hand=2 turn=white";
  EXPECT_EQ(
      answer(get("/api/query?position=black=a1%2Cb1+white%3Da3%20black-hand=1+white-hand=2+turn=white")),
      command_line({"query", "--json", position}));
  EXPECT_EQ(answer(get("/api/query?game=nine-holes&position=start&line=true")),
            command_line({"query", "--json", "--line", "start"}));
  EXPECT_EQ(answer(post("/api/analyze", R"({"moves": ["a1", "a3", "b1", "b3", "c1"]})"))["moves"],
            command_line({"analyze", "--json", "-"}, "a1 a3 b1 b3 c1")["moves"]);
  const Json stats = answer(get("/api/stats"));
  EXPECT_EQ(stats["subspaces"],
            command_line({"stats", "--format", "json", "--histogram", "--examples"})["subspaces"]);
  EXPECT_EQ(stats.at("missing"), nullptr);
}

TEST(Site, ListsEachGameAsADefinitionThatGivesTheSameRules) {
  const Json served = answer(get("/api/games"));
  EXPECT_EQ(served["default"], "nine-holes");
  ASSERT_EQ(served["games"].size(), Game::built_in_names().size());
  for (const Json& game : served["games"]) {
    Json definition = game["rules"];
    definition.update({{"name", game["name"]}, {"title", game["title"]}, {"lines", game["lines"]}});
    for (const Json& point : game["points"]) definition["points"].push_back(point["name"]);
    EXPECT_EQ(rules_text(Game::from_json(definition.dump())),
              rules_text(Game::built_in(game["name"].get<std::string>())));
  }
}

TEST(Site, ReplaysALine) {
  const std::string route = "/api/replay?game=nine-mens-morris";
  const Json states = answer(post(route, R"({"moves": ["a7", "d6", "d7", "f4", "g7"]})"))["states"];
  ASSERT_EQ(states.size(), 6);
  EXPECT_EQ(states[0]["moves"].size(), 24);
  EXPECT_EQ(states[5]["phase"], "capturing");
  EXPECT_EQ(states[5]["turn"], "black");
  EXPECT_EQ(states[5]["black_hand"], 6);
  EXPECT_EQ(states[5]["closed"], Json::parse(R"([["a7", "d7", "g7"]])"));
  EXPECT_EQ(states[5]["moves"], Json::parse(R"(["xd6", "xf4"])"));

  const Json won = answer(
      post(route, R"({"position": "black=a7,d7,a1 white=c4,d5,f4 turn=black", "moves": ["a1-g7xc4"]})"));
  EXPECT_EQ(won["states"][0]["phase"], "flying");
  const std::string grounded = R"({"position": "black= white=a1,a4 black-hand=3 white-hand=1 turn=black"})";
  EXPECT_EQ(answer(post("/api/replay?game=lasker-morris", grounded))["states"][0]["phase"], "placing");
  EXPECT_EQ(won["states"][1]["result"], Json::parse(R"({"winner": "black", "cause": "two-pieces"})"));
}

TEST(Site, RepetitionEndsALineOnlyOnRequest) {
  Json line = {{"position", "black=a1,b1,c2 white=a2,a3,b3 turn=black"},
               {"moves", {"c2-b2", "b3-c3", "b2-c2", "c3-b3", "c2-b2", "b3-c3", "b2-c2", "c3-b3"}}};
  EXPECT_EQ(answer(post("/api/replay", line.dump()))["states"].back()["result"], nullptr);
  line["repetition"] = true;
  const Json last = answer(post("/api/replay", line.dump()))["states"].back();
  EXPECT_EQ(last["result"], Json::parse(R"({"winner": null, "cause": "repetition"})"));
  EXPECT_EQ(last["moves"], Json::array());
}

TEST(Site, TheComputerTakesAWinAndOnlyPerfectNeedsTables) {
  const Scratch empty;
  const Site unsolved = holes_in(empty.path());
  const auto request = [](const char* level) {
    return post("/api/move", Json{{"moves", {"a1", "a3", "b1", "b3"}}, {"level", level}, {"seed", 1}}.dump());
  };
  for (const char* level : {"easy", "medium", "hard"})
    EXPECT_EQ(answer(request(level), unsolved)["move"], "c1");
  EXPECT_EQ(answer(request("perfect"))["move"], "c1");
  for (const HttpRequest& needy : {request("perfect"), get("/api/query?position=start"), get("/api/stats")}) {
    const HttpReply reply = send(needy, unsolved);
    EXPECT_EQ(reply.status, 404);
    EXPECT_EQ(Json::parse(reply.body)["kind"], "missing");
    EXPECT_THAT(Json::parse(reply.body)["command"].get<std::string>(), HasSubstr("solve --game nine-holes"));
  }
}

TEST(Site, ADamagedTableIsNeverAnAnswer) {
  const Scratch copy;
  std::filesystem::copy(solved_database("nine-holes"), copy.path(), std::filesystem::copy_options::recursive);
  write_file(copy.path() / "nine-holes" / "0-0-3-3.wins", "");
  const HttpReply reply = send(get("/api/query?position=start"), holes_in(copy.path()));
  EXPECT_EQ(reply.status, 500);
  EXPECT_EQ(Json::parse(reply.body)["kind"], "damaged");
  EXPECT_THAT(reply.body, HasSubstr("0-0-3-3.wins"));
}

TEST(Site, GivesARemedyThatWorksWithoutARestart) {
  const Scratch scratch;
  const Site site = holes_in(scratch.path());
  const Folder folder(Game::built_in("nine-holes"), scratch.path());
  const auto mend = [&](const std::string& target, int status) {
    const HttpReply reply = send(get(target), site);
    ASSERT_EQ(reply.status, status) << reply.body;
    ASSERT_EQ(run_remedy(Json::parse(reply.body)["command"], scratch.path()).status, 0) << reply.body;
    EXPECT_EQ(send(get(target), site).status, 200);
  };
  mend("/api/query?position=black=a1,b1,c2+white=a2,a3,b3+turn=black", 404);
  EXPECT_EQ(folder.list().size(), 4);

  std::filesystem::remove_all(folder.path());
  copy_database(std::filesystem::path(MORRIS_SOURCE_DIR) / "data/format-1/packed", scratch.path());
  const auto stored = stored_in(folder);
  damage(folder.path() / "0-0-3-3.losses");
  mend("/api/query?position=start", 500);
  std::filesystem::remove(folder.path() / "0-0-3-3.losses");
  mend("/api/query?position=start", 404);
  EXPECT_EQ(stored_in(folder), stored);
}

TEST(Site, ReadsPositionsAndRecords) {
  const auto read = [](const std::string& text) {
    return answer(post("/api/read", Json{{"text", text}}.dump()))["games"];
  };
  EXPECT_EQ(read("\nTURN=white black=b2 white= black-hand=2 white-hand=3\n")[0]["position"],
            "black=b2 white= black-hand=2 white-hand=3 turn=white");
  const Json games = read("[White \"<b>\"]\n1. a1 a1 *\n\n[White \"A\"]\n1. b2 {the centre} a1 *\n");
  ASSERT_EQ(games.size(), 2);
  EXPECT_THAT(games[0]["error"].get<std::string>(), HasSubstr("a1 is occupied"));
  EXPECT_EQ(games[1], Json::parse(R"({"position": "black= white= black-hand=3 white-hand=3 turn=white",
      "moves": ["b2", "a1"], "tags": {"White": "A"}, "notes": ["{the centre}", ""], "fen": null,
      "notation": "named", "also_legal_in": null, "first_assumed": false})"));
}

TEST(Site, ReadsAsItIsToldAndSaysWhatItAssumed) {
  const auto read = [](const std::string& options) {
    return answer(post("/api/read?tree=true" + options, R"({"text": "a1 (b2 {or} c3) a3"})"))["games"][0];
  };
  EXPECT_EQ(read("")["tree"]["doubts"], Json::parse(R"([
      {"text": "Nothing says which colour moved first", "option": "first", "value": "white"},
      {"text": "Nothing says which colour moved first", "option": "first", "value": "black"}])"));
  const Json told = read("&first=white&notation=named");
  EXPECT_THAT(told["position"].get<std::string>(), HasSubstr("turn=white"));
  EXPECT_EQ(told["tree"]["doubts"], Json::array());
  EXPECT_EQ(
      told["tree"]["played"]["steps"][0]["alternatives"][0]["steps"][0],
      Json::parse(R"({"move": "b2", "number": "1.", "notes": "{or}", "alternatives": [], "faults": []})"));

  HttpRequest bytes = post("/api/decode", "Zo\xEB");
  bytes.content_type = "application/octet-stream";
  EXPECT_EQ(answer(bytes)["text"], "Zoë");
}

TEST(Site, JudgesExportsAndSetsPuzzlesAsTheCommandsDo) {
  const std::string record = "[Result \"0-1\"]\n1. a1 a3 2. b1 b3 0-1";
  const std::string body = Json{{"text", record}}.dump();
  Json judged = answer(post("/api/analyze", body));
  EXPECT_EQ(judged.at("missing"), nullptr);
  judged.erase("missing");
  EXPECT_EQ(judged, command_line({"analyze", "--json", "-"}, record));
  EXPECT_EQ(answer(post("/api/pgn?annotate=true", body))["pgn"].get<std::string>() + '\n',
            command_output({"analyze", "--pgn", "-"}, record));
  EXPECT_THAT(answer(post("/api/pgn", body))["pgn"].get<std::string>(), HasSubstr("\n1. a1 a3 2. b1 b3 0-1"));

  const HttpReply diagram = send(get("/api/diagram?position=start&values=true"));
  EXPECT_THAT(diagram.content_type, HasSubstr("image/svg+xml"));
  EXPECT_EQ(diagram.body, command_output({"query", "--svg", "--values", "start"}));
  EXPECT_EQ(answer(get("/api/puzzles?kind=save&seed=5&max_plies=4"))["puzzles"],
            Json::array({command_line({"puzzles", "--json", "--count", "1", "--kind", "save", "--seed", "5",
                                       "--max-plies", "4"})}));
}

TEST(Site, OffersWhatTheTablesLackUntilTheyHaveIt) {
  const Scratch scratch;
  const Site site = holes_in(scratch.path());
  const auto solve = [&](const Json& remedy) {
    return run_remedy(remedy.at("command"), scratch.path()).status;
  };
  const HttpRequest analysis = post("/api/analyze", R"({"moves": ["a1"]})");
  EXPECT_EQ(solve(answer(analysis, site)["missing"]), 0);
  EXPECT_EQ(answer(analysis, site).at("missing"), nullptr);
  std::filesystem::remove_all(scratch.path() / "nine-holes");
  for (const char* target : {"/api/remedy?for=depths", "/api/remedy?for=fifty-moves&position=start"}) {
    EXPECT_EQ(solve(answer(get(target), site)["remedy"]), 0) << target;
    EXPECT_EQ(answer(get(target), site).at("remedy"), nullptr) << target;
  }
}

TEST(Site, GivesPerfectARemedyUntilItCanFinishItsWins) {
  const Scratch scratch;
  ASSERT_EQ(run_morris({"solve", "--game", "nine-holes", "--depths", "none", "--db", scratch.path()}).status,
            0);
  const Site site = holes_in(scratch.path());
  const HttpRequest request = get("/api/remedy?for=perfect");
  const std::string command = answer(request, site).at("remedy").at("command");
  EXPECT_THAT(command, HasSubstr("--depths moving"));
  ASSERT_EQ(run_remedy(command, scratch.path()).status, 0);
  EXPECT_EQ(answer(request, site).at("remedy"), nullptr);
}

TEST(Site, NeverSaysThatTablesAreThereWhereNoneCanBeBuilt) {
  const Site site = holes_in(solved_database("achi") / "achi");
  for (const char* target : {"/api/remedy?for=perfect", "/api/remedy?for=depths"}) {
    const HttpReply reply = send(get(target), site);
    EXPECT_EQ(reply.status, 404) << target;
    EXPECT_THAT(reply.body, HasSubstr("DIR holds the tables of Achi"));
  }
}

TEST(Site, TakesTheTextOfAnyFileThatItDecodes) {
  // Each byte is a letter of Latin-1, which takes two in UTF-8 and six when it is escaped.
  HttpRequest file = post("/api/decode", "a1 {" + std::string(api::max_file_bytes / 2, '\xEB') + "} b1 {" +
                                             std::string(api::max_file_bytes / 2 - 11, '\xEB') + "}");
  ASSERT_EQ(file.body.size(), api::max_file_bytes);
  file.content_type = "application/octet-stream";
  const std::string escaped = answer(file).dump(-1, ' ', true);
  EXPECT_EQ(send(post("/api/read", escaped)).status, 200);
  file.content_length = std::to_string(api::max_file_bytes + 1);
  EXPECT_EQ(send(file).status, 413);
}

TEST(Site, StopsASearchOnceItsClientHasGone) {
  HttpRequest request = get("/api/puzzles?count=20&kind=save");
  int looks = 0;
  request.abandoned = [&] { return ++looks == 3; };
  EXPECT_THAT(send(request).body, HasSubstr("hung up"));
  EXPECT_EQ(looks, 3);
}

TEST(Site, RefusesBadRequestsWithTheCause) {
  struct Case {
    HttpRequest request;
    int status;
    std::string cause;
  };
  HttpRequest form = post("/api/replay", "{}");
  form.content_type = "text/plain";
  std::string many_games;
  for (std::size_t game = 0; game <= api::max_games; ++game) many_games += "a1 *\n";
  const std::vector<Case> cases = {
      {get("/../CMakeLists.txt"), 404, "there is no /../CMakeLists.txt"},
      {get("/api/replay"), 405, "needs a POST"},
      {post("/api/query", "{}"), 405, "needs a GET"},
      {form, 415, "application/json"},
      {post("/api/read", std::string(api::max_json_bytes + 1, ' ')), 413, "a body may hold at most"},
      {post("/api/read", Json{{"text", std::string(api::max_file_bytes + 1, ' ')}}.dump()), 413,
       "at most 1048576 characters"},
      {get("/api/puzzles?min_plies=9999"), 400, "the longest win in Nine Holes"},
      {get("/api/query"), 400, "'position' is needed"},
      {get("/api/query?position=start&position=start"), 400, "given twice"},
      {get("/api/query?position=%4"), 400, "two hexadecimal digits"},
      {get("/api/query?position=start&line=maybe"), 400, "true or false"},
      {get("/api/query?position=black=a1+white=a1+turn=black"), 400, "a1 is given twice"},
      {get("/api/query?position=start&game=%FF"), 400, "there is no game"},
      {get("/api/query?position=start&game=" MORRIS_SOURCE_DIR "/data/games/achi.json"), 400,
       "there is no game"},
      {post("/api/replay", "{"), 400, "not JSON"},
      {post("/api/replay", "[]"), 400, "must be a JSON object"},
      {post("/api/replay", R"({"moves": )" + std::string(100000, '[')), 400, "nested"},
      {post("/api/replay", Json{{"moves", std::vector(200, std::vector(2000, 0))}}.dump()), 400,
       "too many values"},
      {post("/api/replay", R"({"seed": 1e999})"), 400, "too large"},
      {post("/api/replay", R"({"move": []})"), 400, "no field 'move'"},
      {post("/api/replay", R"({"position": 1})"), 400, "'position' must be a string"},
      {post("/api/replay", R"({"moves": [1]})"), 400, "'moves' must be a list of strings"},
      {post("/api/replay", R"({"moves": ["a1", "a1"]})"), 400, "move 2: a1 is occupied"},
      {post("/api/replay", Json{{"moves", std::vector<std::string>(api::max_line_plies + 1, "a1")}}.dump()),
       400, "at most 2000 moves"},
      {post("/api/move", R"({"level": "expert"})"), 400, "easy"},
      {post("/api/move", R"({"level": "easy", "seed": -1})"), 400, "'seed' must be a whole number"},
      {post("/api/move", R"({"level": "easy", "moves": ["a1", "a3", "b1", "b3", "c1"]})"), 400,
       "the game is over"},
      {get("/api/puzzles?count=21"), 400, "'count' must be a whole number from 1 to 20"},
      {get("/api/puzzles?seed=1x"), 400, "'seed' must be a whole number"},
      {get("/api/puzzles?kind=lose"), 400, "'kind' must be win or save"},
      {get("/api/remedy"), 400, "'for' is needed"},
      {get("/api/remedy?for=ranks"), 400, "rank"},
      {post("/api/decode", "{}"), 415, "application/octet-stream"},
      {post("/api/pgn", R"({"text": "a1", "moves": []})"), 400, "either 'text', or"},
      {post("/api/analyze", R"({"text": "a1 *\nb1 *"})"), 400, "a second game"},
      {post("/api/read?notation=chess", R"({"text": "a1"})"), 400, "playok"},
      {post("/api/read", R"({"text": " "})"), 400, "no position and no game"},
      {post("/api/read", Json{{"text", many_games}}.dump()), 400, "at most 1000 games"},
  };
  for (const auto& [request, status, cause] : cases) {
    const HttpReply reply = send(request);
    EXPECT_EQ(reply.status, status) << cause;
    EXPECT_THAT(Json::parse(reply.body).value("error", ""), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace morris::test
