#include "db/generate/web_layout.hpp"

#include "db/format/codec.hpp"
#include "db/generate/file_sets.hpp"

namespace morris {

// The search for tries asks mostly for wins. Stored wins value all of a side's moves in one read, whereas
// deriving them takes a read for each move of the winner, and an ordinary pack has two such moves in a row.
// So while both sides place, the wins are kept and the losses derived. The wins with two in each hand are
// left out all the same, to keep Nine Men's Morris within a gigabyte.
bool web_leaves_out(const Rules& rules, const TableId& table) {
  const Subspace& hands = table.subspace;
  if (table.kind > TableKind::losses || rules.may_move(hands.mover_hand) || rules.may_move(hands.other_hand))
    return packing_leaves_out(rules, table);
  return table.kind == TableKind::losses || (hands.mover_hand == 2 && hands.other_hand == 2);
}

bool has_web_layout(const Rules& rules, const Inventory& inventory) {
  return std::ranges::any_of(inventory.sound, [&](const auto& file) {
    return !file.second.has_blocks() && !packing_leaves_out(rules, file.first.table);
  });
}

Blocking blocking_for_web(const TableFile& values, const Blocking& largest) {
  constexpr std::size_t wanted_frame_bytes = 3300;
  constexpr std::uint32_t least_words = 128;
  const std::uint32_t samples = std::min(largest.batches(), 64U);
  std::uint64_t bytes = 0;
  Rows rows;
  for (std::uint32_t sample = 0; sample < samples; ++sample) {
    const std::uint32_t batch = sample * largest.batches() / samples;
    read_rows(values, nullptr, batch * largest.batch_rows, largest.rows_in(batch), rows);
    const auto words = std::span(rows.bits).first(largest.words_in(batch * largest.parts()));
    bytes += compress(bytes_of<std::uint64_t>(words), Content::values, Effort::small).size();
  }
  const auto cuts = static_cast<std::uint32_t>(std::bit_ceil(bytes / samples / wanted_frame_bytes + 1));
  if (cuts == 1) return largest;
  return Blocking::choose(largest.shape, std::max(largest.words_in(0) / cuts, least_words),
                          largest.shape.rows);
}

}  // namespace morris
