// One visit to one row in a sweep.
#pragma once

#include "solver/retrograde/sweep/predecessors.hpp"
#include "solver/retrograde/sweep/sweep.hpp"

namespace morris {

/// The columns that a row lost in its last visit.
struct Frontier {
  /// A truth table if `dense`, and otherwise `count` sets of points.
  const Word* data = nullptr;
  std::uint32_t count = 0;
  bool dense = false;
  /// Whether some of the columns may be small enough to matter where the loser flies.
  bool reaches_flights = false;
};

/// A row's moves, worked out once for all sweeps.
struct SweepRow {
  std::uint32_t number = 0;
  std::span<const Link> links;
  /// The loser's slides that take nothing.
  std::span<const Term> terms;
};

/// Rows that one thread visits together.
struct SweepTile {
  std::vector<SweepRow> rows;
  std::vector<Link> links;
  /// A plan for each link.
  std::vector<LinkPlan> plans;
  std::vector<Term> terms;
};

struct SweepState {
  /// What the rows share in one sweep. A row's frontier is valid only where its flag is set.
  struct Shared {
    std::vector<std::uint8_t> has_frontier;
    std::vector<Frontier> frontiers;
  };

  SweepState(const StepShape& step_shape, const SweepMemory& sweep_memory, Levels* due);

  const StepShape& shape;
  SweepMemory memory;
  Levels* levels;
  std::vector<std::uint8_t> half;
  /// How many sweeps' frontiers are kept. `shared` holds them, by the number of the sweep modulo
  /// `generations`.
  int generations;
  std::vector<Shared> shared;
  /// The inverse of each symmetry, which leads back from a linked row.
  std::vector<SymmetryTable> inverses;
  std::vector<Word> flying;
  std::vector<Column> beaten;
  /// The rows' worth of memory that this sweep's frontiers take. It is handed out from the front, so that a
  /// layer with few losses touches few pages.
  alignas(64) std::atomic<std::size_t> frontier_rows = 0;
};

/// The most columns that a list of a row's changes can hold.
std::size_t list_capacity(int variables, Sizes sizes);

/// Visits rows, for one thread. Each stage has a dense form, on truth tables, and a sparse one, on lists, for
/// when few columns change. The late sweeps of a layer are nearly all sparse.
class SweepVisitor {
 public:
  explicit SweepVisitor(SweepState& state);

  ValueRules& rules() { return rules_; }

  void visit(const SweepTile& tile, int round);

 private:
  struct Source {
    const Link* link = nullptr;
    const LinkPlan* plan = nullptr;
    const Frontier* frontier = nullptr;
  };

  /// The neighbours of a row that have new losses.
  struct Sources {
    std::vector<Source> dense;
    std::vector<Source> sparse;
    bool reach_flights = false;
    /// Whether the neighbours' losses are so many that prefetching the whole row of wins is quicker than
    /// going line by line.
    bool reach_most_lines = false;

    void clear() {
      dense.clear();
      sparse.clear();
      reach_flights = reach_most_lines = false;
    }
  };

  void list_frontiers(const SweepTile& tile, int round);
  void list_sources(const SweepRow& row, std::span<const Source> changed);
  void visit(const SweepRow& row, int round);
  void pull_dense();
  void pull_sparse();
  void win(std::span<Column> columns);
  void propose(std::size_t count);
  void propose_last_captures(std::span<const Link> links);
  void propose_closing(Column column, const Link& link);
  std::size_t list_before_taking(Column column, Column vacant, Column* before);
  void find_losses_dense(std::span<const Term> terms);
  void find_losses_sparse(std::span<const Term> terms, std::span<const Column> opened);
  bool find_flying_losses();
  void lose(Column column);
  Frontier make_frontier(bool reaches_flights, int round);

  SweepState& state_;
  const StepShape& shape_;
  const BitKernels& kernels_;
  ValueRules rules_;
  /// The most new wins that are followed up one by one, and the most new losses that are shared as a list.
  std::size_t few_wins_;
  std::size_t few_losses_;
  bool lists_changes_;

  Pages pages_;
  Word* changes_;
  Word* taking_;
  Column* won_;
  Column* lost_;
  /// Columns that are won, and may be new.
  std::vector<Column> proposed_;
  std::size_t proposed_count_ = 0;
  Predecessors predecessors_;
  /// What is left of the space that this thread took for lists, and in which sweep.
  std::span<Word> list_space_;
  int list_round_ = -1;
  std::vector<Column> exits_;
  std::vector<Column> refuted_;

  // For the tile in hand: the links to rows that have a frontier, and where each row's links end.
  std::vector<Source> changed_;
  std::vector<const Source*> changed_ends_;

  // The visit in hand.
  Word* wins_ = nullptr;
  Word* open_ = nullptr;
  Sources sources_;
  Sources next_sources_;
  /// `won_` lists the new wins as long as they are few.
  std::size_t won_count_ = 0;
  std::size_t lost_count_ = 0;
  /// Whether the new losses are in `changes_`, rather than in `lost_`.
  bool lost_dense_ = false;
};

}  // namespace morris
