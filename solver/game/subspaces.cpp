#include "solver/game/subspaces.hpp"

#include <fmt/core.h>

#include <set>

namespace morris {
namespace {

bool belongs_to_whole_game(const Rules& rules, const Subspace& s) {
  if (s == Subspace{0, 0, rules.pieces, rules.pieces}) return true;
  const bool hands_alternate = s.mover_hand == s.other_hand || s.mover_hand == s.other_hand + 1;
  const bool none_taken = s.mover + s.mover_hand == rules.pieces && s.other + s.other_hand == rules.pieces;
  return s.other > 0 && (hands_alternate || rules.move_with_hand) && (none_taken || !rules.row_wins);
}

}  // namespace

std::string to_string(const Subspace& subspace) {
  return fmt::format("{}-{}-{}-{}", subspace.mover, subspace.other, subspace.mover_hand, subspace.other_hand);
}

bool is_playable(const Definition& game, const Subspace& subspace) {
  const auto allowed = [&](int on_board, int hand) {
    return on_board >= 0 && hand >= 0 && hand <= game.rules.pieces - on_board &&
           on_board + hand >= min_pieces;
  };
  return allowed(subspace.mover, subspace.mover_hand) && allowed(subspace.other, subspace.other_hand) &&
         subspace.mover + subspace.other <= game.board.size();
}

std::vector<Subspace> all_subspaces(const Definition& game) {
  std::vector<Subspace> subspaces;
  const int pieces = game.rules.pieces;
  for (int mover = 0; mover <= pieces; ++mover) {
    for (int other = 0; other <= pieces; ++other) {
      for (int mover_hand = 0; mover + mover_hand <= pieces; ++mover_hand) {
        for (int other_hand = 0; other + other_hand <= pieces; ++other_hand) {
          const Subspace subspace{mover, other, mover_hand, other_hand};
          if (is_playable(game, subspace) && belongs_to_whole_game(game.rules, subspace)) {
            subspaces.push_back(subspace);
          }
        }
      }
    }
  }
  return subspaces;
}

std::vector<Subspace> endgame_subspaces(const Definition& game, int pieces) {
  std::vector<Subspace> subspaces = all_subspaces(game);
  std::erase_if(subspaces, [&](const Subspace& s) {
    return s.mover_hand > 0 || s.other_hand > 0 || s.mover > pieces || s.other > pieces;
  });
  return subspaces;
}

std::vector<Subspace> child_subspaces(const Definition& game, const Subspace& subspace) {
  std::vector<Subspace> children;
  const auto arrive = [&](int on_board, int hand) {
    children.push_back({subspace.other, on_board, subspace.other_hand, hand});
    if (!game.rules.row_wins && on_board >= 3) {
      children.push_back({subspace.other - 1, on_board, subspace.other_hand, hand});
    }
  };
  if (subspace.mover + subspace.other == game.board.size()) return children;
  if (subspace.mover_hand > 0) arrive(subspace.mover + 1, subspace.mover_hand - 1);
  if (subspace.mover > 0 && game.rules.may_move(subspace.mover_hand))
    arrive(subspace.mover, subspace.mover_hand);
  std::erase_if(children, [&](const Subspace& child) { return !is_playable(game, child); });
  return children;
}

std::vector<Subspace> reachable_subspaces(const Definition& game, std::vector<Subspace> roots) {
  std::set<Subspace> reached;
  while (!roots.empty()) {
    const Subspace subspace = roots.back();
    roots.pop_back();
    if (!reached.insert(subspace).second) continue;
    for (const Subspace& child : child_subspaces(game, subspace)) roots.push_back(child);
  }
  return {reached.begin(), reached.end()};
}

}  // namespace morris
