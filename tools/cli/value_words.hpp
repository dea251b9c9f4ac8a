#pragma once

#include <string>

#include "morris/notation.hpp"

namespace morris {

/// "draw", "win in 5 plies", or "loss" where the depth is not known.
inline std::string value_words(const Value& value) {
  std::string words(to_text(value.outcome));
  if (value.plies) words += " in " + std::to_string(*value.plies) + (*value.plies == 1 ? " ply" : " plies");
  return words;
}

}  // namespace morris
