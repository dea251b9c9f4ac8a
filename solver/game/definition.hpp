// A game as data.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "morris/rules.hpp"
#include "solver/game/board.hpp"

namespace morris {

inline constexpr std::size_t max_definition_bytes = std::size_t{64} << 10;

struct Definition {
  std::string name;
  std::string title;
  Board board;
  Rules rules;
  bool built_in = false;
};

/// Throws InputError, naming the key and the cause.
Definition parse_definition(std::string_view json);

}  // namespace morris
