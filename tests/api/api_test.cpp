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
