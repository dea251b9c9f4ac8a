// Each route gives the body of its reply, or throws one of the library's errors.
#pragma once

#include "api/request.hpp"

namespace morris::api {

// table_routes.cpp
std::string get_query(Request& request);
std::string get_diagram(Request& request);
std::string get_stats(Request& request);
std::string get_remedy(Request& request);
std::string get_puzzles(Request& request);

// play_routes.cpp
std::string get_games(Request& request);
std::string post_replay(Request& request);
std::string post_move(Request& request);

// record_routes.cpp
std::string post_analyze(Request& request);
std::string post_pgn(Request& request);
std::string post_read(Request& request);
std::string post_decode(Request& request);

}  // namespace morris::api
