// The API by itself, on the sample tables: with no server, no remedies and no solver linked.
#include "api/api.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "morris/rules.hpp"

namespace morris::api {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

constexpr const char* samples = MORRIS_SOURCE_DIR "/data/format-1/";

Database ranked_sample() {
  const std::string folder = samples + std::string("ranked");
  std::ostringstream definition;
  definition << std::ifstream(folder + "/ladder.json").rdbuf();
  return Database(Game::from_json(definition.str()), folder);
}

/// Nine Holes is the default, and Nine Men's Morris has no tables.
const Host& sample_host() {
  static const std::array databases = {
      Database(Game::built_in("nine-holes"), samples + std::string("full")), ranked_sample(),
      Database(Game::built_in("three-mens-morris").with_move_limit(4), samples + std::string("limited")),
      Database(Game::built_in("nine-mens-morris"), samples + std::string("full"))};
  static const Host host{.databases = databases};
  return host;
}

Json ask(std::string_view route, const Parameters& parameters, const Json& body = {}, int status = 200) {
  const Reply reply = handle(sample_host(), route, parameters, body.dump());
  EXPECT_EQ(reply.status, status) << reply.body;
  return Json::parse(reply.body);
}

/// The first game of a text, as the routes `pgn` and `analyze` take it.
Json tree_in(const std::string& text, const std::string& game = "nine-holes") {
  const Json read = ask("/api/read", {{"game", game}, {"tree", "true"}}, {{"text", text}}).at("games").at(0);
  return {{"position", read.at("position")}, {"tree", read.at("tree")}};
}

TEST(Api, AnswersFromTheTablesAlone) {
  const Json threat = {{"moves", {"a1", "a3", "b1", "b3"}}, {"level", "perfect"}};
  EXPECT_EQ(ask("/api/move", {}, threat)["move"], "c1");
  EXPECT_EQ(ask("/api/query", {{"position", "start"}, {"tries", "true"}})["value"], "draw");
  EXPECT_EQ(ask("/api/analyze", {}, {{"text", "a1 a3 b1 b3 c1"}})["decisive"], 4);
  EXPECT_EQ(ask("/api/puzzles", {{"count", "2"}})["puzzles"].size(), 2);
  EXPECT_EQ(ask("/api/stats", {})["subspaces"].size(), Game::built_in("nine-holes").subspaces().size());
  EXPECT_EQ(ask("/api/none", {}, {}, 404)["error"], "there is no /api/none");
}

TEST(Api, WithoutRemediesAMissingTableIsStillNoAnswer) {
  const Json failure = ask("/api/query", {{"game", "nine-mens-morris"}, {"position", "start"}}, {}, 404);
  EXPECT_EQ(failure["kind"], "missing");
  EXPECT_FALSE(failure.contains("command"));
  EXPECT_EQ(ask("/api/remedy", {{"for", "perfect"}}).at("remedy"), nullptr);
  ask("/api/remedy", {{"game", "nine-mens-morris"}, {"for", "perfect"}}, {}, 404);
  ask("/api/remedy", {{"game", "nine-mens-morris"}, {"for", "depths"}}, {}, 400);
}

TEST(Api, GivesTheLibrarysWordsOnRequest) {
  Parameters query = {{"position", "black=a1,b1 white=a3,b3 black-hand=1 white-hand=1 turn=black"},
                      {"tries", "true"}};
  const Json plain = ask("/api/query", query);
  query["words"] = "true";
  Json worded = ask("/api/query", query);
  EXPECT_EQ(worded["words"], Json({{"value", "win in 1"}, {"verdict", "Black wins in 1 ply"}}));
  EXPECT_EQ(worded["moves"][0]["words"], Json({{"value", "win in 1"}, {"badge", "W1"}}));
  EXPECT_THAT(worded["moves"][1]["words"].value("replies", ""), HasSubstr("replies lose"));
  worded.erase("words");
  for (Json& move : worded["moves"]) move.erase("words");
  EXPECT_EQ(worded, plain);
  query["first_player"] = "white";
  EXPECT_EQ(ask("/api/query", query)["words"]["verdict"], "the second player wins in 1 ply");

  const Json line = {{"moves", {"a1", "a3", "b1", "b3", "c1"}}};
  EXPECT_EQ(ask("/api/replay", {{"words", "true"}}, line)["states"][5]["result"]["words"],
            "Black wins: three in a row");
  const Json judged = ask("/api/analyze", {{"words", "true"}}, line)["moves"][3]["words"];
  EXPECT_EQ(judged["value"], "loss in 2");
  EXPECT_THAT(judged.value("mistake", ""), HasSubstr("threw away a draw; better was c1"));
  EXPECT_EQ(ask("/api/games", {})["games"][0]["description"], describe_rules(Game::built_in("nine-holes")));
}

TEST(Api, WordsRanksAndDistancesToCapture) {
  const Json ranked = ask("/api/query", {{"game", "ladder"},
                                         {"position", "black=a1,a3,b3,b4,c2 white=a2,a4,b1,c4 turn=black"},
                                         {"words", "true"}});
  EXPECT_EQ(ranked["words"]["rank"], "Black can force 5 pieces against 4");
  const Json limited = ask("/api/query", {{"game", "three-mens-morris"},
                                          {"position", "black=a1,b1,c2 white=a3,b3,a2 turn=white"},
                                          {"words", "true"}});
  EXPECT_EQ(limited["moves"].back()["words"], Json({{"value", "loss, 2 plies to capture"}, {"badge", "L2"}}));
}

TEST(Api, WritesATreeAsItWritesItsText) {
  for (const char* text : {
           "a1 a3 b1",
           "[White \"A \\\"B\\\"\"]\n\n{forfeit} 1-0",
           "[White \"A\"]\n\n1. a1! {own} a3 $2 (1... a1) ({or} 1... b2 2. c1 (2. c2 {deep})) (1... c3) 2. "
           "b1 *",
           "[Position \"black=a1 white=b2,c3 black-hand=2 white-hand=1 turn=black\"]\n\n5... a3 (5... b1) 6. "
           "a2 *",
       }) {
    for (const char* annotate : {"false", "true"}) {
      EXPECT_EQ(ask("/api/pgn", {{"annotate", annotate}}, tree_in(text)),
                ask("/api/pgn", {{"annotate", annotate}}, {{"text", text}}));
    }
  }
  const Json bare = Json::parse(R"({"tree": {"played": {"steps": [
      {"move": "a1"}, {"move": "a3", "alternatives": [{"steps": [{"move": "b2"}, {"move": "c1"}]}]}]}}})");
  EXPECT_THAT(ask("/api/pgn", {}, bare).value("pgn", ""), HasSubstr("1. a1 a3 (1... b2 2. c1) *"));
}

TEST(Api, WritesATreeWhoseTagsNameOtherRulesButNeverJudgesIt) {
  Json body = tree_in("[White \"A\"]\n\n1. d6 *", "nine-mens-morris");
  body["tree"]["tags"].push_back({"FEN", "nonsense"});
  EXPECT_THAT(ask("/api/pgn", {{"game", "nine-mens-morris"}}, body).value("pgn", ""), HasSubstr("1. d6"));
  ask("/api/analyze", {{"game", "nine-mens-morris"}}, body, 400);
}

TEST(Api, RefusesABadTreeWithTheCause) {
  const auto steps = [](const std::string& list) { return R"({"played": {"steps": [)" + list + "]}}"; };
  std::string deep = R"({"move": "a1"})";
  for (int depth = 0; depth <= max_variation_depth; ++depth)
    deep.insert(0, R"({"move": "a1", "alternatives": [{"steps": [)").append("]}]}");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"[]", "'tree' must be a JSON object"},
      {"{}", "'played' is needed"},
      {steps("1"), "a step must be a JSON object"},
      {steps(R"({"move": "a1", "note": ""})"), "no field 'note'"},
      {steps(R"({"move": "a1"}, {"move": "a1"})"), "at '1... a1': a1 is occupied"},
      {steps(R"({"move": "a1", "alternatives": [{"steps": []}]})"), "needs a move"},
      {steps(R"({"move": "a1", "notes": "{open"})"), "at '1. a1': "},
      {steps(deep), "nested too deeply"},
      {R"({"played": {}, "result": "2-0"})", "'result' must be"},
      {R"({"played": {}, "tags": [["White"]]})", "a name and a value"},
      {R"({"played": {}, "tags": [["A] [B", ""]]})", "no name for a tag"},
      {R"({"played": {}, "tags": [["Time control", "5"]]})", "no name for a tag"},
  };
  for (const auto& [tree, cause] : cases)
    EXPECT_THAT(ask("/api/pgn", {}, {{"tree", Json::parse(tree)}}, 400).value("error", ""), HasSubstr(cause));
}

TEST(Api, DecodesANamedEncodingAndGuessesNoOther) {
  const std::string wide("\xFF\xFEZ\0o\0\xEB\0", 8);
  const Reply refused = handle(sample_host(), "/api/decode", {}, wide);
  EXPECT_EQ(refused.status, 400);
  EXPECT_THAT(refused.body, HasSubstr("neither UTF-8 nor Latin-1 (try encoding=utf-16)"));
  EXPECT_EQ(Json::parse(handle(sample_host(), "/api/decode", {{"encoding", "UTF-16"}}, wide).body)["text"],
            "Zoë");
}

}  // namespace
}  // namespace morris::api
