// The library's game tree to and from the API's JSON.
#pragma once

#include "api/body.hpp"

namespace morris::api {

/// A record as its PGN has it, without the comments of an earlier analysis.
Json tree_json(const Game& game, const Record& record);

/// Reads the field `tree` of a body, which has the form that `tree_json` gives. Every move is checked.
/// Throws InputError.
Record record_of_tree(const Game& game, const Position& start, const Fields& body);

}  // namespace morris::api
