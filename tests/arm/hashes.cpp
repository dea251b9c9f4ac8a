// Solves a built-in game in memory, and prints the start of each line that data/hashes should have for it.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "db/format/format.hpp"
#include "morris/game.hpp"
#include "solver/retrograde/solver.hpp"

namespace morris {
namespace {

/// A batch is one row. Values alone get more, so that they go through the kernels for several rows at once.
struct Table {
  TableShape shape;
  int metric_bytes = 0;
  std::vector<Rows> rows;

  [[nodiscard]] std::uint32_t batch_rows() const { return metric_bytes == 0 ? 8 : 1; }
};

class Port final : public TableSource, public TableSink {
 public:
  explicit Port(Table& table) : table_(table) {}

  [[nodiscard]] std::uint32_t batch_rows() const override { return table_.batch_rows(); }

  [[nodiscard]] int longest() const override {
    std::uint8_t most = 0;
    for (const Rows& row : table_.rows) {
      for (const std::uint8_t depth : row.metric) most = std::max(most, depth);
    }
    return most;
  }

  void read(std::uint32_t batch, int /*metric_bytes*/, Rows& rows) const override {
    rows = {};
    for (const Rows& row : rows_of(batch)) {
      rows.bits.insert(rows.bits.end(), row.bits.begin(), row.bits.end());
      rows.metric.insert(rows.metric.end(), row.metric.begin(), row.metric.end());
    }
  }

  void write(std::uint32_t batch, std::span<const std::uint64_t> bits, Bytes depths) override {
    for (Rows& row : rows_of(batch)) {
      row.bits.assign(bits.data(), bits.data() + table_.shape.row_words());
      bits = bits.subspan(row.bits.size());
      std::size_t marks = 0;
      for (const std::uint64_t word : row.bits) marks += count_word(word);
      row.metric.assign(depths.data(), depths.data() + marks * table_.metric_bytes);
    }
  }

  void commit() override {}

 private:
  [[nodiscard]] std::span<Rows> rows_of(std::uint32_t batch) const {
    const auto rest = std::span(table_.rows).subspan(std::size_t{batch} * batch_rows());
    return rest.first(std::min<std::size_t>(rest.size(), batch_rows()));
  }

  Table& table_;
};

class MemoryScratch final : public Scratch {
 public:
  Extent append(std::span<const std::byte> bytes) override {
    appended_.emplace_back(bytes.begin(), bytes.end());
    return {appended_.size() - 1, bytes.size()};
  }
  void read(const Extent& extent, std::byte* out) const override {
    std::ranges::copy(appended_[extent.offset], out);
  }

 private:
  std::deque<std::vector<std::byte>> appended_;
};

class MemoryStore final : public TableStore {
 public:
  explicit MemoryStore(const Index& index) : index_(index) {}

  std::unique_ptr<TableSource> open(const FileId& file) override {
    return std::make_unique<Port>(tables_.at(file.table));
  }
  std::unique_ptr<TableSink> create(const TableId& table, int metric_bytes) override {
    const TableShape shape = shape_of(index_, table);
    return std::make_unique<Port>(tables_[table] = {shape, metric_bytes, std::vector<Rows>(shape.rows)});
  }
  std::unique_ptr<Scratch> create_scratch() override { return std::make_unique<MemoryScratch>(); }
  const EndgameOrder& endgames() override { throw std::logic_error("no ranks are solved here"); }

  [[nodiscard]] std::uint64_t hash(const FileId& file) const {
    std::uint64_t sum = 0;
    for (std::uint32_t number = 0; const Rows& row : tables_.at(file.table).rows) {
      sum += file.content == Content::values ? row_values_hash(number, row.bits)
                                             : row_metric_hash(number, row.metric, 1);
      ++number;
    }
    return sum;
  }

 private:
  const Index& index_;
  std::map<TableId, Table> tables_;
};

void print_hashes(const Game& game, const std::vector<Subspace>& subspaces, Content content) {
  std::vector<FileId> wanted;
  for (const Subspace& subspace : subspaces) {
    for (const TableKind kind : wins_and_losses) wanted.push_back({{subspace, kind}, content});
  }
  const Index index(game.definition().board);
  const std::vector<Step> steps = plan_steps(game.definition(), wanted, [](const FileId&) { return false; });
  MemoryStore store(index);
  Solver solver(game.definition(), index, choose_kernels(), store, steps, memory_limit_within({}));
  for (const Step& step : steps) solver.run(step);

  for (const Subspace& subspace : subspaces) {
    fmt::print("{}", to_text(subspace));
    for (const Content held : std::span(all_contents).first(1 + static_cast<std::size_t>(content))) {
      for (const TableKind kind : wins_and_losses)
        fmt::print(" {:016x}", store.hash({{subspace, kind}, held}));
    }
    fmt::print("\n");
  }
}

}  // namespace
}  // namespace morris

int main(int argc, char** argv) try {
  using namespace morris;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 2 || words.size() > 3 || (words[1] != "values" && words[1] != "depths"))
    throw InputError("usage: hashes GAME values|depths [UP-TO]");
  const Game game = Game::built_in(words[0]);
  print_hashes(
      game, words.size() > 2 ? endgame_subspaces(game.definition(), std::stoi(words[2])) : game.subspaces(),
      words[1] == "values" ? Content::values : Content::metric);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);  // NOLINT(cert-err33-c): there is nowhere else to tell
  return 2;
}
