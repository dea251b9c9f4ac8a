// What the steps of one solve share.
#pragma once

#include <functional>
#include <map>

#include "solver/retrograde/plan/plan.hpp"
#include "solver/retrograde/rows/columns.hpp"
#include "solver/retrograde/store.hpp"

namespace morris {

/// Only the thread that runs the steps may call the functions that are not const.
class SolveContext {
 public:
  SolveContext(const Definition& solved_game, const Index& its_index, const Kernels& chosen_kernels,
               TableStore& table_store)
      : game(solved_game), index(its_index), kernels(chosen_kernels), store(table_store) {}

  const Definition& game;
  const Index& index;
  const Kernels& kernels;
  TableStore& store;
  /// A callback that is told the share of the current step that is done.
  std::function<void(double)> report = [](double) {};

  /// The variables of a row with so many of the winner's pieces.
  [[nodiscard]] int variables(int pieces) const { return game.board.size() - pieces; }

  /// The sizes at which a turn's captures have left the loser short of pieces.
  [[nodiscard]] Sizes beaten_sizes(const Layer& layer) const {
    const int least = std::max(0, min_pieces - layer.loser_hand);
    return Sizes::below(least) & ~Sizes::below(std::max(0, least - game.rules.most_taken()));
  }

  const Columns& columns(int pieces, int size) {
    return columns_.try_emplace({pieces, size}, game.board, variables(pieces), size).first->second;
  }

  const Packing& packing(int pieces, int size) {
    return packings_.try_emplace({pieces, size}, variables(pieces), size).first->second;
  }

  /// Frees the layouts of the rows that lie more than a move from those with so many pieces.
  void keep_columns_near(int pieces) {
    std::erase_if(columns_, [&](const auto& entry) { return std::abs(entry.first.first - pieces) > 1; });
  }

 private:
  std::map<std::pair<int, int>, Columns> columns_;
  std::map<std::pair<int, int>, Packing> packings_;
};

}  // namespace morris
