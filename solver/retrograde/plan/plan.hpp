// Orders the work of a solve.
#pragma once

#include <functional>
#include <set>
#include <vector>

#include "solver/game/definition.hpp"
#include "solver/index/table.hpp"

namespace morris {

/// The tables that differ only in the loser's number of pieces on the board. They share their rows.
struct Layer {
  int pieces = 0;
  int winner_hand = 0;
  int loser_hand = 0;
  Marks marks = Marks::wins;

  auto operator<=>(const Layer&) const = default;

  static constexpr Layer of(const TableId& table) {
    return {table.winner_pieces(), table.winner_hand(), table.loser_hand(), table.aligned().marks};
  }

  [[nodiscard]] constexpr TableId table(int loser_pieces) const {
    return {marks == Marks::wins ? Subspace{pieces, loser_pieces, winner_hand, loser_hand}
                                 : Subspace{loser_pieces, pieces, loser_hand, winner_hand},
            marks};
  }

  // The layers that a move leads to.
  [[nodiscard]] constexpr Layer after_winner_places() const {
    return {pieces + 1, winner_hand - 1, loser_hand, Marks::losses};
  }
  [[nodiscard]] constexpr Layer after_winner_slides() const {
    return {pieces, winner_hand, loser_hand, Marks::losses};
  }
  [[nodiscard]] constexpr Layer after_loser_places() const {
    return {pieces, winner_hand, loser_hand - 1, Marks::wins};
  }
  [[nodiscard]] constexpr Layer after_loser_slides() const {
    return {pieces, winner_hand, loser_hand, Marks::wins};
  }
  [[nodiscard]] constexpr Layer less_pieces(int taken) const {
    return {pieces - taken, winner_hand, loser_hand, marks};
  }
};

/// Makes some tables of one layer.
struct Step {
  Layer layer;
  /// Depths bring the values with them.
  Content content = Content::values;
  /// Whether the loser slides. The losses are then a fixed point, found together with the layer's wins. Any
  /// other step is a single pass.
  bool sweeps = false;
  /// It makes the draws and ranks that have the layer's rows. If it sweeps, it has one size, and makes both
  /// subspaces of that pair of piece counts.
  bool ranks = false;
  /// Under a move limit: it sweeps one size after another, and makes the distances of the layer's wins too.
  bool distances = false;
  /// `Rules::most_taken`, which decides how many tables are in memory at once.
  int most_taken = 1;
  /// The tables to write, and those to work out on the way.
  Sizes written{};
  Sizes wins_written{};
  Sizes solved{};
  /// The finished tables that it reads, with the same content. For ranks: their values, and the draws that
  /// are aligned with them. For distances: their values alone.
  std::set<TableId> inputs;
  /// For a pass that makes the depths of wins: perhaps the pass for the losses one placement before, which
  /// has the same rows and runs along with it. Its inputs leave out those wins.
  std::vector<Step> followers;

  [[nodiscard]] std::vector<TableId> outputs() const;
  [[nodiscard]] std::vector<FileId> files_read() const;
  [[nodiscard]] Sizes inputs_in(const Layer& source) const;
};

/// Calls `visit(file)` for the table's values, and for its depths if `content` is those.
template <class Visit>
void for_each_file(const TableId& table, Content content, Visit&& visit) {
  visit(FileId{table, Content::values});
  if (content == Content::depths) visit(FileId{table, Content::depths});
}

/// The steps, in order, that make the `wanted` files and whatever those need that `is_stored` denies. Of the
/// wanted files, none should be stored.
std::vector<Step> plan_steps(const Definition& game, std::vector<FileId> wanted,
                             const std::function<bool(const FileId&)>& is_stored);

}  // namespace morris
