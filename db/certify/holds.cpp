#include "db/certify/holds.hpp"

#include <fmt/format.h>

#include <bit>
#include <stdexcept>

#include "db/format/codec.hpp"
#include "db/generate/estimate.hpp"
#include "platform/parallel.hpp"
#include "solver/retrograde/solver.hpp"

namespace morris {
namespace {

constexpr std::uint32_t hold_frame_words = 8192;

Subspace start_of(const Definition& game) { return {0, 0, game.rules.pieces, game.rules.pieces}; }

}  // namespace

std::vector<Step> plan_holds(const Definition& game, int floor) {
  std::vector<Step> steps =
      plan_steps(game, {{{start_of(game), TableKind::wins}}, {{start_of(game), TableKind::losses}}},
                 [](const FileId&) { return false; });
  for (Step& step : steps) step.holds = step.sweeps && step.layer.pieces >= floor;
  return steps;
}

std::size_t Holds::Table::words_in(std::uint32_t batch) const {
  return std::size_t{std::min(batch_rows, shape.rows - batch * batch_rows)} * shape.row_words();
}

void Holds::Table::read(std::uint32_t batch, std::uint64_t* words) const {
  if (!decompress(frames[batch], {reinterpret_cast<std::uint8_t*>(words), 8 * words_in(batch)}))
    throw std::logic_error("a table of holds was read before it was written");
}

class Holds::Source final : public TableSource {
 public:
  explicit Source(const Table& table) : table_(table) {}

  [[nodiscard]] std::uint32_t batch_rows() const override { return table_.batch_rows; }
  [[nodiscard]] int longest() const override { return 0; }
  void read(std::uint32_t batch, int /*metric_bytes*/, Rows& rows) const override {
    rows.bits.resize(table_.words_in(batch));
    table_.read(batch, rows.bits.data());
  }

 private:
  const Table& table_;
};

class Holds::Sink final : public TableSink {
 public:
  explicit Sink(Table& table) : table_(table) {}

  [[nodiscard]] std::uint32_t batch_rows() const override { return table_.batch_rows; }
  void write(std::uint32_t batch, std::span<const std::uint64_t> bits, Bytes /*metric*/) override {
    const Bytes block(reinterpret_cast<const std::uint8_t*>(bits.data()), 8 * table_.words_in(batch));
    const Bytes frame = compress(block, Content::values, Effort::fast);
    table_.frames[batch].assign(frame.begin(), frame.end());
  }
  void commit() override {}

 private:
  Table& table_;
};

Holds::Holds(const Definition& game, const Index& index, int floor)
    : index_(index), floor_(floor), start_(start_of(game)) {
  const std::vector<Step> steps = plan_holds(game, floor);
  const Kernels& kernels = choose_kernels();
  const double total = estimate_seconds(index, steps, kernels);
  std::map<TableId, std::size_t> last_reader;
  for (std::size_t number = 0; number < steps.size(); ++number) {
    for (const TableId& input : steps[number].inputs) last_reader[input] = number;
  }

  Solver solver(game, index, kernels, *this, steps, memory_limit_within(std::nullopt));
  const std::string activity = fmt::format("finding where {} pieces can be kept", floor);
  double done = 0;
  for (std::size_t number = 0; number < steps.size(); ++number) {
    const double cost = estimate_seconds(index, steps[number], kernels);
    const auto report = [&](double share) { report_progress((done + share * cost) / total, activity); };
    report(0);
    solver.run(steps[number], std::span(steps).subspan(number + 1), report);
    done += cost;
    for (const TableId& input : steps[number].inputs) {
      if (input.winner_moves() && last_reader[input] == number) tables_.erase(input);
    }
  }
}

bool Holds::includes_start() const {
  return std::ranges::all_of(wins_and_losses, [&](TableKind kind) {
    std::uint64_t word = 0;
    tables_.at({start_, kind}).read(0, &word);
    return word != 0;
  });
}

std::vector<std::uint64_t> Holds::read(const Subspace& subspace) const {
  const Table& table = tables_.at({subspace, TableKind::losses});
  std::vector<std::uint64_t> words(std::size_t{table.shape.rows} * table.shape.row_words());
  parallel_for(table.frames.size(),
               [&](std::uint32_t batch) { table.read(batch, &words[batch * table.words_in(0)]); });
  return words;
}

std::unique_ptr<TableSource> Holds::open(const FileId& file) {
  return std::make_unique<Source>(tables_.at(file.table));
}

std::unique_ptr<TableSink> Holds::create(const TableId& table, int /*metric_bytes*/) {
  const TableShape shape = shape_of(index_, table);
  const std::uint32_t batch_rows = std::bit_floor(std::clamp(hold_frame_words / shape.row_words(), 1U, 64U));
  Table& created = tables_[table] = {shape, batch_rows};
  created.frames.resize((shape.rows + batch_rows - 1) / batch_rows);
  return std::make_unique<Sink>(created);
}

std::unique_ptr<Scratch> Holds::create_scratch() { throw std::logic_error("holds need no scratch space"); }

const EndgameOrder& Holds::endgames() { throw std::logic_error("holds have no ranks"); }

}  // namespace morris
