// Which subspaces a game has, and how moves lead from one to another.
#pragma once

#include <string>
#include <vector>

#include "solver/game/definition.hpp"

namespace morris {

/// "9-8-0-0": mover, other, mover's hand, other's hand.
std::string to_string(const Subspace& subspace);

/// Whether the game's pieces and board allow the subspace, with neither side short of pieces.
bool is_playable(const Definition& game, const Subspace& subspace);

/// The subspaces of the whole game, ascending: the playable ones whose hands can arise from the start, and in
/// which the side that just moved has a piece on the board.
std::vector<Subspace> all_subspaces(const Definition& game);

/// Those with empty hands and at most `pieces` a side.
std::vector<Subspace> endgame_subspaces(const Definition& game, int pieces);

/// The playable subspaces that one move may lead to.
std::vector<Subspace> child_subspaces(const Definition& game, const Subspace& subspace);

/// The roots and all that they may lead to, ascending.
std::vector<Subspace> reachable_subspaces(const Definition& game, std::vector<Subspace> roots);

/// Whether both sides may move pieces on the board. Only there can play go round in circles, so only there
/// does perfect play need depths.
constexpr bool is_cyclic(const Rules& rules, const Subspace& subspace) {
  return rules.may_move(subspace.mover_hand) && rules.may_move(subspace.other_hand);
}

}  // namespace morris
