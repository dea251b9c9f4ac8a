#include "db/generate/tally.hpp"

#include <cstring>

namespace morris {
namespace {

/// Calls `visit` for each union of `cycles` that adds `size` members to `set`.
template <class Visit>
void for_each_union(std::span<const Column> cycles, int members, Column set, int size, Visit& visit) {
  if (size == 0) return visit(set);
  for (; members >= size; cycles = cycles.subspan(1)) {
    const int length = cycles.front().count();
    members -= length;
    if (length <= size)
      for_each_union(cycles.subspan(1), members, set | cycles.front(), size - length, visit);
  }
}

int greatest_depth(Bytes depths, int depth_bytes) {
  if (depth_bytes == 1) {
    std::uint8_t greatest = 0;
    for (const std::uint8_t depth : depths) greatest = std::max(greatest, depth);
    return greatest;
  }
  int greatest = 0;
  for (std::size_t i = 0; i < depths.size() / 2; ++i)
    greatest = std::max(greatest, depth_at(depths.data(), i, 2));
  return greatest;
}

}  // namespace

Tally::Tally(const Folder& folder, const TableId& table, int depth_bytes)
    : board_(folder.definition().board),
      index_(folder.index()),
      table_(table),
      stored_bytes_(depth_bytes),
      depth_bytes_(table.draws() ? std::min(depth_bytes, 1) : depth_bytes) {}

std::size_t Tally::add_row(std::uint32_t row, std::span<const std::uint64_t> bits, Bytes depths) {
  const std::size_t marked = count_bits(bits);
  depths = depths.first(marked * stored_bytes_);
  values_hash_ += row_values_hash(row, bits);
  if (stored_bytes_ > 0) depths_hash_ += row_depths_hash(row, depths, stored_bytes_);
  if (marked > 0)
    count_row(row, bits, marked, stored_bytes_ == depth_bytes_ ? depths : Bytes(low_bytes(depths)));
  return depths.size();
}

void Tally::count_row(std::uint32_t row, std::span<const std::uint64_t> bits, std::size_t marked,
                      Bytes depths) {
  const Bitboard winner = index_.rows(table_.winner_pieces())[row];
  const Symmetries stabiliser = index_.stabiliser(winner);
  const std::uint64_t weight = index_.symmetry_count() / stabiliser.count();
  weighted_count_ += weight * marked;
  if (stabiliser != identity_alone) add_twins(winner, stabiliser, bits, depths);
  if (depth_bytes_ == 0) return;

  note_longest(row, bits, depths);
  if (stabiliser == identity_alone && depth_bytes_ == 1) {
    add_plain_depths(depths);
  } else {
    for (std::size_t i = 0; i < marked; ++i) add_depth(depth_at(depths.data(), i, depth_bytes_), weight);
  }
}

void Tally::add_depth(int depth, std::uint64_t weight) {
  if (static_cast<std::size_t>(depth) >= weighted_depths_.size()) weighted_depths_.resize(depth + 1);
  weighted_depths_[depth] += weight;
}

void Tally::add_plain_depths(Bytes depths) {
  for (; depths.size() >= 8; depths = depths.subspan(8)) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, depths.data(), sizeof eight);
    for (std::size_t i = 0; i < 8; ++i) ++plain_depths_[i][eight >> 8 * i & 0xFF];
  }
  for (const std::uint8_t depth : depths) ++plain_depths_[0][depth];
}

// Burnside's lemma: the classes in a row number the mean, over its symmetries, of the marked columns that
// each keeps. The identity keeps them all; another keeps only the unions of its cycles, which are few.
void Tally::add_twins(Bitboard winner, Symmetries stabiliser, std::span<const std::uint64_t> bits,
                      Bytes depths) {
  ranks_.assign(1, 0);
  if (depth_bytes_ > 0) {
    for (const std::uint64_t word : bits) ranks_.push_back(ranks_.back() + count_word(word));
  }
  const std::uint64_t weight = index_.symmetry_count() / stabiliser.count();
  const auto add_kept = [&](Column kept) {
    const std::uint32_t column = column_number(kept);
    const std::uint64_t up_to = bits[column / 64] << (63 - column % 64);
    weighted_count_ += weight * (up_to >> 63);
    if (depth_bytes_ == 0 || up_to >> 63 == 0) return;
    add_depth(depth_at(depths.data(), ranks_[column / 64] + count_word(up_to) - 1, depth_bytes_), weight);
  };
  const Bitboard free = board_.all() & ~winner;
  for (const int symmetry : stabiliser & ~identity_alone) {
    std::array<Column, max_points> cycles{};
    std::size_t found = 0;
    for (Bitboard rest = free; rest != 0;) {
      Bitboard cycle = 0;
      for (Point p = lowest(rest); !contains(cycle, bit(p)); p = board_.symmetries()[symmetry][p])
        cycle |= bit(p);
      rest &= ~cycle;
      cycles[found++] = to_column(cycle, winner);
    }
    for_each_union({cycles.data(), found}, morris::count(free), Column{}, table_.loser_pieces(), add_kept);
  }
}

void Tally::note_longest(std::uint32_t row, std::span<const std::uint64_t> bits, Bytes depths) {
  const int greatest = greatest_depth(depths, depth_bytes_);
  if (greatest < longest_ || (greatest == longest_ && row > longest_entry_.row)) return;
  longest_ = greatest;
  std::size_t marked = 0;
  for (std::uint32_t word = 0;; ++word) {
    for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1) {
      if (depth_at(depths.data(), marked++, depth_bytes_) != greatest) continue;
      longest_entry_ = {row, 64 * word + std::countr_zero(rest)};
      return;
    }
  }
}

std::vector<std::uint64_t> Tally::histogram() const {
  std::vector<std::uint64_t> positions(longest_ + 1);
  for (std::size_t depth = 0; depth < positions.size(); ++depth) {
    if (depth < weighted_depths_.size()) positions[depth] = weighted_depths_[depth] / index_.symmetry_count();
    for (const auto& table : plain_depths_) positions[depth] += depth < table.size() ? table[depth] : 0;
  }
  return positions;
}

void Tally::merge(const Tally& other) {
  values_hash_ += other.values_hash_;
  depths_hash_ += other.depths_hash_;
  weighted_count_ += other.weighted_count_;
  const std::vector<std::uint64_t> positions = other.histogram();
  for (std::size_t depth = 0; depth < positions.size(); ++depth) {
    add_depth(static_cast<int>(depth), positions[depth] * index_.symmetry_count());
  }
  if (other.longest_ > longest_ || (other.longest_ == longest_ && other.longest_entry_ < longest_entry_)) {
    longest_ = other.longest_;
    longest_entry_ = other.longest_entry_;
  }
}

}  // namespace morris
