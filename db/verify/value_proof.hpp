// Proves a table of wins or of losses.
#pragma once

#include "db/verify/derivation.hpp"

namespace morris {

/// A cell is a depth or a distance, as the metric says. With `Metric::none`, every win has depth 1 and every
/// loss 0.
template <class Cell>
class ValueProof final : public Derivation<Cell> {
 public:
  ValueProof(const Archive& archive, const OpenTables& tables, std::vector<Pages>& buffers, Metric metric)
      : Derivation<Cell>(archive, tables, buffers), metric_(metric) {}

  Differences prove(const TableId& table, const Advance& advance);

 private:
  using Worker = Derivation<Cell>::Worker;

  [[nodiscard]] bool reads_metric(const TableId& table) const {
    return metric_ != Metric::none && metric_ == metric_of(this->game().rules, table);
  }
  [[nodiscard]] bool is_stored(const TableId& table) const override {
    return this->files(table).stored(reads_metric(table));
  }
  void read(const TableId& table, std::uint32_t batch, Worker& worker) const override;
  void tidy(const TableId& table, std::span<Cell> cells) const override;
  void pass_move(const TableId& table, MoveKind kind, std::span<Cell> cells) const override;
  void note_finished_games(const TableId& table, std::uint32_t row, Cell* cells) const;

  Metric metric_;
};

extern template class ValueProof<std::uint8_t>;
extern template class ValueProof<std::uint16_t>;

}  // namespace morris
