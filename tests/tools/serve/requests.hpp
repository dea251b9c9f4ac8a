// Sends requests to a `Site` without a socket.
#pragma once

#include <gmock/gmock.h>

#include "tests/tools/small_games.hpp"
#include "tools/serve/site.hpp"

namespace morris::test {

inline Site holes_in(const std::filesystem::path& database, Terminal::Print print = [](std::string_view) {}) {
  return Site({.game = Game::built_in("nine-holes"),
               .directory = database,
               .game_argument = "nine-holes",
               .directory_argument = database,
               .program = MORRIS_PROGRAM},
              loopback, std::move(print));
}

/// Runs a command of a reply as its reader would, with the database in place of DIR.
inline Result run_remedy(std::string command, const std::filesystem::path& database) {
  return run_shell(
      command.replace(command.find("--db DIR"), sizeof "--db DIR" - 1, "--db " + database.string()));
}

inline const Site& solved() {
  static const Site site = holes_in(solved_database("nine-holes"));
  return site;
}

inline HttpRequest get(const std::string& target) {
  return {.method = "GET", .target = target, .host = "127.0.0.1:8099"};
}

inline HttpRequest post(const std::string& target, const std::string& body) {
  return {"POST", target, "localhost", "application/json; charset=utf-8", std::to_string(body.size()),
          false,  body};
}

inline HttpReply send(const HttpRequest& request, const Site& site = solved()) {
  const std::optional<HttpReply> refusal = site.screen(request);
  return refusal ? *refusal : site.respond(request);
}

inline Json answer(const HttpRequest& request, const Site& site = solved()) {
  const HttpReply reply = send(request, site);
  EXPECT_EQ(reply.status, 200) << reply.body;
  return Json::parse(reply.body);
}

inline std::string command_output(std::vector<std::string> arguments, const std::string& input = "") {
  arguments.insert(arguments.end(), {"--game", "nine-holes", "--db", solved_database("nine-holes")});
  return run_morris(arguments, input).out;
}

inline Json command_line(const std::vector<std::string>& arguments, const std::string& input = "") {
  return Json::parse(command_output(arguments, input));
}

}  // namespace morris::test
