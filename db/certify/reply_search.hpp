// Meets the obligations of one row, with the replies that promise the fewest further positions.
#pragma once

#include "db/certify/ledger.hpp"
#include "db/probe/tables.hpp"

namespace morris {

/// A subspace to which replies lead, with the opponent to move.
struct Target {
  /// What a row has gained, for the caller to collect.
  struct Harvest {
    /// The `lower_key` of each position.
    std::vector<std::uint32_t> keys;
    /// The obligations that the opponent's captures bring, which lie in other rows.
    std::vector<Sides> after_captures;
  };

  Target(const Subspace& its_subspace, const TableShape& its_shape, std::vector<std::uint64_t> held,
         const Tables::Open* its_losses, EntrySet& its_listed, Obligations& its_owed);

  [[nodiscard]] Sides sides(const RowImage& image, Bitboard opponent) const {
    return {opponent, image.pieces, subspace.mover_hand, subspace.other_hand};
  }
  [[nodiscard]] const std::uint64_t& hold_word(Entry entry) const {
    return holds[std::size_t{entry.row} * shape.row_words() + entry.column / 64];
  }
  /// Lists a position, and adds the obligations of its moves.
  void list(const Definition& game, const RowImage& image, Bitboard opponent);

  Subspace subspace;
  TableShape shape;
  std::vector<std::uint64_t> holds;
  /// By row: the logarithm of the odds that one of its positions is held.
  std::vector<int> log_odds;
  /// The opponent's losses, with their depths. Null while placing, where depths make the list no shorter.
  const Tables::Open* losses;
  EntrySet& listed;
  /// The obligations of the opponent's moves that take nothing.
  Obligations& owed;
  std::vector<Harvest> harvests;
};

/// A step of the defender's, which leads to the same row whatever the opponent's pieces.
struct Reply {
  RowImage to;
  /// The point that must be empty.
  Bitboard arrival = 0;
  bool closes_mill = false;
  /// The part of the cost that the row decides.
  int cost = 0;
};

/// The placements of a side that has a `hand`, or else its slides or flights, on a board without other
/// pieces.
std::vector<Reply> replies_from(const Definition& game, const Index& index, Bitboard defender, int hand);

/// For one thread.
class ReplySearch {
 public:
  /// The first target follows a reply that takes nothing, and the second a capture. Without a second, a mill
  /// wins the game.
  ReplySearch(Tables& tables, std::span<Target> targets)
      : tables_(tables), game_(tables.archive().definition()), targets_(targets) {}

  /// Meets the obligations of one row, given as the opponent's pieces. It touches only the rows of the
  /// `replies`.
  void meet(std::vector<Bitboard> unmet, std::span<Reply> replies);

 private:
  struct Candidate {
    const Reply* reply = nullptr;
    Bitboard opponent = 0;
    Entry entry;
  };

  [[nodiscard]] Target& target_of(const Reply& reply) const { return targets_[reply.closes_mill ? 1 : 0]; }
  template <class Visit>
  bool any_result(const Reply& reply, Bitboard opponent, Visit&& visit) const;
  void list_best(Bitboard opponent, std::span<const Reply> replies);
  [[nodiscard]] int novelty_cost(const Candidate& candidate) const;
  [[nodiscard]] int depth_cost(const Candidate& candidate) const;

  Tables& tables_;
  const Definition& game_;
  std::span<Target> targets_;
  std::vector<Candidate> candidates_;
};

}  // namespace morris
