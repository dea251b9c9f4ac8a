#include "db/verify/depth_proof.hpp"

#include "db/verify/recount.hpp"

namespace morris {

template <class Cell>
Differences DepthProof<Cell>::prove(const TableId& table, const Advance& advance) {
  const TableFiles& files = this->files(table);
  DerivedRecount recount(this->index(), table, with_depths_ ? 2 : 0);
  const Differences differences =
      this->check(table, this->children_of(table), advance, [&](std::uint32_t first_row, Worker& worker) {
        recount.add(first_row, std::span<const Cell>(worker.derived), worker.rows,
                    [](Cell cell) { return std::pair(cell != unmarked<Cell>, cell); });
      });
  if (!is_stored(table)) {
    recount.total().confirm(*files.values);
    if (with_depths_) recount.total().confirm(*files.depths);
  }
  return differences;
}

template <class Cell>
void DepthProof<Cell>::read(const TableId& table, std::uint32_t batch, Worker& worker) const {
  const TableFiles& files = this->files(table);
  const TableShape& shape = files.blocking().shape;
  const std::size_t rows = files.blocking().rows_in(batch);
  const int width = with_depths_ ? files.depths->header().depth_bytes : 0;
  const int level = table.winner_moves() ? 1 : 0;
  read_batch(*files.values, with_depths_ ? files.depths.get() : nullptr, batch, worker.rows);
  worker.stored.assign(rows * shape.columns, unmarked<Cell>);
  const std::uint8_t* depths = worker.rows.depths.data();
  for (std::size_t row = 0; row < rows; ++row) {
    const auto bits = std::span(worker.rows.bits).subspan(row * shape.row_words(), shape.row_words());
    Cell* cells = &worker.stored[row * shape.columns];
    if (width == 0) spread(bits, [=](std::size_t) { return level; }, cells);
    if (width == 1) depths += spread(bits, [=](std::size_t mark) { return depths[mark]; }, cells);
    if (width == 2)
      depths += 2 * spread(bits, [=](std::size_t mark) { return depth_at(depths, mark, 2); }, cells);
  }
}

template <class Cell>
void DepthProof<Cell>::tidy(const TableId& table, std::span<Cell> cells) const {
  if (with_depths_ || table.winner_moves()) return;
  for (Cell& cell : cells) cell = cell == unmarked<Cell> ? cell : 0;
}

template class DepthProof<std::uint8_t>;
template class DepthProof<std::uint16_t>;

}  // namespace morris
