// The checker under test. It is the one in C unless the environment names the programs of another.
#pragma once

#include <cstdlib>
#include <string>

namespace morris::test {

inline std::string program_from(const char* variable, const char* otherwise) {
  const char* named = std::getenv(variable);
  return named != nullptr ? named : otherwise;
}

inline std::string checker_program() { return program_from("MORRIS_CHECKER", MORRIS_CHECKER); }
inline std::string moves_program() { return program_from("MORRIS_CHECKER_MOVES", MORRIS_CHECKER_MOVES); }

}  // namespace morris::test
