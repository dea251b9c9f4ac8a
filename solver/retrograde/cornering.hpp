// Finds the columns whose last slide a few new wins have refuted.
#pragma once

#include <vector>

#include "solver/kernels/kernels.hpp"

namespace morris {

/// Nearly every column beside a new win still has a way out, and the row is seldom in the cache. So all the
/// suspects try one slide each in turn, in loops without branches, which lets their loads overlap.
class Cornering {
 public:
  /// The columns that can slide to one of `won`, and whose `slides` all lead to `wins`. Some may come twice.
  /// The result lasts until the next.
  std::span<const Bitboard> find(std::span<const Bitboard> won, std::span<const Term> slides,
                                 const Word* wins, int variables);

 private:
  /// Which of up to 64 terms cover a column, a bit each.
  class Coverage {
   public:
    /// With `flipped`, which of them lead to it.
    void build(std::span<const Term> terms, int variables, bool flipped);

    [[nodiscard]] Word of(Bitboard column) const {
      return tables_[0][column & 63] & tables_[1][column >> 6 & 63] & tables_[2][column >> 12 & 63] &
             tables_[3][column >> 18];
    }

   private:
    std::array<std::array<Word, 64>, 4> tables_{};
  };

  struct Suspect {
    Bitboard column = 0;
    Word untried = 0;
  };

  std::size_t keep_cornered(std::size_t count, std::span<const Term> slides, const Word* wins);

  Coverage coverage_;
  std::vector<Bitboard> columns_;
  std::vector<Suspect> suspects_;
};

}  // namespace morris
