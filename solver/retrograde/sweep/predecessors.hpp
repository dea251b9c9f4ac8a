// Finds the columns whose last slide a few new wins have refuted.
#pragma once

#include <vector>

#include "solver/kernels/kernels.hpp"

namespace morris {

/// Nearly every column beside a new win still has a way out, and the row is seldom in the cache. So all the
/// candidates try one slide each in turn, in loops that hardly branch, which lets their loads overlap.
class Predecessors {
 public:
  /// Returns the columns whose `slides` all lead to `wins`, among `others` and those that can slide to one of
  /// `won`. Some may come twice. The result lasts until the next call.
  std::span<const Column> find(std::span<const Column> won, std::span<const Column> others,
                               std::span<const Term> slides, const Word* wins, int variables);

 private:
  /// Which of up to 64 terms cover a column, a bit each.
  class Coverage {
   public:
    /// With `flipped`, `of` gives the terms that lead to a column, rather than those that start from it.
    void build(std::span<const Term> terms, int variables, bool flipped);

    [[nodiscard]] Word of(Column column) const {
      const std::uint32_t x = column.bits();
      return tables_[0][x & 63] & tables_[1][x >> 6 & 63] & tables_[2][x >> 12 & 63] & tables_[3][x >> 18];
    }

   private:
    std::array<std::array<Word, 64>, 4> tables_{};
  };

  struct Candidate {
    Column column{};
    Word untried = 0;
  };

  std::size_t keep_refuted(std::size_t count, std::span<const Term> slides, const Word* wins);

  Coverage coverage_;
  std::vector<Column> columns_;
  std::vector<Candidate> candidates_;
};

}  // namespace morris
