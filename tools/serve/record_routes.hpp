// The routes of the API that read, judge and write game records.
#pragma once

#include "tools/serve/call.hpp"

namespace morris {

/// Games in a text that a request gives.
inline constexpr std::size_t max_request_games = 1000;

std::string post_analyze(Call& call);
std::string post_pgn(Call& call);
std::string post_read(Call& call);
std::string post_decode(Call& call);

}  // namespace morris
