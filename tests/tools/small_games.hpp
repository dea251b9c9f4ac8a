// Runs the program on the smallest databases.
#pragma once

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/program.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {

using Json = nlohmann::json;

inline Result on_endgames(std::vector<std::string> arguments, const std::string& input = "") {
  arguments.insert(arguments.end(), {"--db", solved_database("nine-mens-morris", 3)});
  return run_morris(arguments, input);
}

inline Result on_holes(std::vector<std::string> arguments, const std::string& input = "") {
  arguments.insert(arguments.end(), {"--game", "nine-holes", "--db", solved_database("nine-holes")});
  return run_morris(arguments, input);
}

inline std::vector<nlohmann::json> objects(const Result& result) {
  std::vector<nlohmann::json> parsed;
  std::istringstream lines(result.out);
  for (std::string line; std::getline(lines, line);) parsed.push_back(nlohmann::json::parse(line));
  return parsed;
}

}  // namespace morris::test
