// Lists or samples the positions that pass a filter.
#pragma once

#include <functional>

#include "db/probe/prober.hpp"
#include "db/survey/summary.hpp"

namespace morris {

struct Filter {
  std::optional<Outcome> outcome;
  /// Either bound leaves out the draws.
  std::optional<int> min_plies;
  std::optional<int> max_plies;
  /// Each side does worse when it is to move than when the other is, and the game is over for neither.
  bool zugzwang = false;

  [[nodiscard]] bool bounds_plies() const { return min_plies || max_plies; }
  [[nodiscard]] bool allows(Outcome given) const {
    return outcome.value_or(given) == given && (given != Outcome::draw || !bounds_plies());
  }
  [[nodiscard]] bool allows_plies(int plies) const {
    return plies >= min_plies.value_or(plies) && plies <= max_plies.value_or(plies);
  }
};

/// Takes one position of each symmetry class. What it gives depends only on the game, never on how the tables
/// are stored or on the number of threads.
class Selection {
 public:
  using Visit = std::function<void(const Sides&, const Value&)>;

  /// Throws MissingTable if a table that the filter needs is not there. For `zugzwang`, it passes over the
  /// subspaces of the game whose hands rule out giving the turn to the other side.
  Selection(const Folder& folder, const std::vector<Subspace>& subspaces, const Filter& filter);

  /// By subspace: its wins and draws, then its losses.
  void list(const Visit& visit);

  /// Independent draws, uniform over what `list` gives. Throws InputError if there is nothing to draw.
  void sample(std::uint64_t size, std::uint64_t seed, const Visit& visit);

 private:
  struct Found {
    Sides sides;
    Value value;
  };

  [[nodiscard]] std::uint64_t matches(const Results& results) const;
  [[nodiscard]] std::uint64_t matches(const Summary& summary) const;
  bool is_zugzwang(const Sides& sides, Outcome outcome);
  void list_table(const Results& results, bool with_draws, const Visit& visit);
  void sample_by_rejection(std::uint64_t size, std::uint64_t seed, const Visit& visit);
  void sample_by_listing(std::uint64_t size, std::uint64_t seed, const Visit& visit);
  std::optional<Found> try_entry(const TableId& table, std::uint64_t entry);

  Prober prober_;
  Filter filter_;
  /// Those with a position of the right value and depth.
  std::vector<Summary> summaries_;
};

}  // namespace morris
