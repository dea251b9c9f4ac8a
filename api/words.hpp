// The library's words for values and results, as the fields that the parameter `words` adds.
#pragma once

#include "api/json_value.hpp"
#include "api/request.hpp"

namespace morris::api {

/// Applies the parameter `first_player` to a phrase: that colour becomes "the first player", and the other
/// "the second player".
std::string with_players_named(const Request& request, const std::string& phrase);

/// Adds `words` to an answer's JSON, and to that of each of its moves.
void add_words(json::Json& fields, const Request& request, const Answer& answer, Color mover);
/// Adds `words` to each move in a judgement's JSON.
void add_words(json::Json& fields, const Game& game, const Record& record, const Judgement& judgement);

}  // namespace morris::api
