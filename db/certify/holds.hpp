// The positions from which a side can avoid defeat without giving up its pieces.
//
// A side that only avoids losing may be drawn into any endgame, and its strategy then needs a large part of
// them all. So the *defender* is given a *floor*: it must keep that many pieces, on the board and in hand,
// unless it wins. A position is *held* if it can. In Nine Men's Morris both players hold the start with a
// floor of eight, and few drawn positions are held.
#pragma once

#include <map>

#include "solver/retrograde/plan/plan.hpp"
#include "solver/retrograde/store.hpp"

namespace morris {

/// The steps that solve the holds. Below the floor they are those of an ordinary solve for values.
std::vector<Step> plan_holds(const Definition& game, int floor);

/// The tables of holds, compressed in memory. They have the rows and columns of the wins where the defender
/// is to move, and of the losses where its opponent is.
class Holds final : private TableStore {
 public:
  /// Solves them on the threads of `parallel_for`, and reports its progress.
  Holds(const Definition& game, const Index& index, int floor);

  [[nodiscard]] int floor() const { return floor_; }
  [[nodiscard]] const Subspace& start() const { return start_; }
  /// Whether the start is held by the first player, and also by the second.
  [[nodiscard]] bool includes_start() const;
  /// The rows of a table with the opponent to move, in the form of `Rows::bits`.
  [[nodiscard]] std::vector<std::uint64_t> read(const Subspace& subspace) const;

 private:
  struct Table {
    TableShape shape;
    std::uint32_t batch_rows = 1;
    /// One frame for each batch.
    std::vector<std::vector<std::uint8_t>> frames;

    [[nodiscard]] std::size_t words_in(std::uint32_t batch) const;
    void read(std::uint32_t batch, std::uint64_t* words) const;
  };
  class Source;
  class Sink;

  std::unique_ptr<TableSource> open(const FileId& file) override;
  std::unique_ptr<TableSink> create(const TableId& table, int metric_bytes) override;
  std::unique_ptr<Scratch> create_scratch() override;
  const EndgameOrder& endgames() override;

  const Index& index_;
  int floor_;
  Subspace start_;
  std::map<TableId, Table> tables_;
};

}  // namespace morris
