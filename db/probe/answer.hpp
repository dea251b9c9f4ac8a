// The value of a position and of its moves.
#pragma once

#include <span>

#include "morris/database.hpp"

namespace morris {

class Archive;
class Prober;

/// The error for a position of the subspace whose best move does not have its value.
DamagedTable disagreement_in(const Archive& archive, const Subspace& subspace);

// `value_of` and `answer_of` give `Detail::basic`.
Value value_of(Prober& prober, const Position& position);
Answer answer_of(Prober& prober, const Position& position);

/// All of `Database::query` but the tries.
Answer stored_answer(const Database& database, const Position& position, Detail detail);

/// The value of one move, without asking about the others, and with what the 50-move rule does to it.
Value value_of_move(const Database& database, const Position& position, Move move);

/// The moves that draw, which stand together in an answer.
std::span<ScoredMove> draws_in(Answer& answer);

/// Ranks the draws of an answer and puts them in order, if their ranks are stored.
void add_ranks(Prober& prober, const Position& position, Answer& answer);

}  // namespace morris
