#include "solver/retrograde/ranks/rank_table.hpp"

#include <cstring>

namespace morris {
namespace {

/// For each set of eight bits, the word in which each bit has become a whole byte.
constexpr auto byte_masks = [] {
  std::array<Word, 256> masks{};
  for (std::size_t bits = 1; bits < masks.size(); ++bits)
    masks[bits] = masks[bits & (bits - 1)] | Word{0xFF} << 8 * std::countr_zero(bits);
  return masks;
}();

/// Gives `byte` to the columns under `bits`, and returns whether there are any.
bool overlay_row(std::span<const Word> bits, std::uint8_t byte, std::uint8_t* row) {
  const Word filled = byte * (all_bits / 0xFF);
  Word any = 0;
  for (const Word word : bits) {
    any |= word;
    for (int part = 0; part < 8 && word != 0; ++part) {
      Word eight = 0;
      std::memcpy(&eight, row + 8 * part, sizeof eight);
      eight ^= (eight ^ filled) & byte_masks[word >> 8 * part & 0xFF];
      std::memcpy(row + 8 * part, &eight, sizeof eight);
    }
    row += 64;
  }
  return any != 0;
}

}  // namespace

void load_ranks(SolveContext& context, const TableId& aligned, RankTable& table) {
  load_depths(context, draws_of(aligned.subspace), table);
  overlay_marks(context, aligned, won_byte, table);
}

void overlay_marks(SolveContext& context, const TableId& marked, std::uint8_t byte, RankTable& table) {
  table.any_won.resize(context.index.row_count(marked.winner_pieces()));
  read_rows<std::uint8_t>(context, {marked, Content::values},
                          [&](std::uint32_t row, std::span<const Word> bits, const std::uint8_t* /*depths*/) {
                            if (overlay_row(bits, byte, table.row(row))) table.any_won[row] = 1;
                            return 0;
                          });
}

void rank_finished_draws(const Rules& rules, Row& row, int hand, int size, std::uint8_t* bytes) {
  if (rules.full_board_draws && size == row.variables()) bytes[0] = rank_byte(0);
  if (!rules.blocked_draws) return;
  Column quiet_targets{};
  Column taking_targets{};
  for (const Link& link : hand > 0 ? row.placements() : row.slides(hand))
    (link.takes != 0 && rules.all_in_mills != AllInMills::no_capture ? taking_targets : quiet_targets) |=
        row.variable(link.to);

  for_each_column(row.variables(), size, [&](Column column) {
    if (column.has_all(quiet_targets) && (column.has_all(taking_targets) || row.is_safe(column)))
      *bytes = rank_byte(0);
    ++bytes;
  });
}

}  // namespace morris
