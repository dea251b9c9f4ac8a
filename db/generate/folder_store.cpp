#include "db/generate/folder_store.hpp"

#include <fmt/format.h>

#include "db/generate/scratch_file.hpp"
#include "db/generate/table_writer.hpp"
#include "db/survey/summary.hpp"

namespace morris {
namespace {

std::vector<std::uint8_t> widened(Bytes metric) {
  std::vector<std::uint8_t> wide(2 * metric.size());
  for (std::size_t i = 0; i < metric.size(); ++i) wide[2 * i] = metric[i];
  return wide;
}

class StoredTable final : public TableSource {
 public:
  explicit StoredTable(TableFiles files) : files_(std::move(files)) {}

  [[nodiscard]] std::uint32_t batch_rows() const override { return files_.blocking().tile_rows(); }

  [[nodiscard]] int longest() const override {
    return files_.metric ? std::max(0, static_cast<int>(files_.metric->sections().histogram.size()) - 1) : 0;
  }

  void read(std::uint32_t batch, int metric_bytes, Rows& rows) const override {
    const std::uint32_t first = batch * batch_rows();
    read_rows(*files_.values, metric_bytes > 0 ? files_.metric.get() : nullptr, first,
              std::min(batch_rows(), files_.blocking().shape.rows - first), rows);
    if (metric_bytes > 0 && metric_bytes != files_.metric_bytes())
      rows.metric = metric_bytes == 1 ? low_bytes(rows.metric) : widened(rows.metric);
  }

 private:
  TableFiles files_;
};

}  // namespace

class FolderStore::Sink final : public TableSink {
 public:
  Sink(FolderStore& store, const TableId& table, int metric_bytes, const WriteOptions& options)
      : store_(store),
        table_(table),
        has_metric_(metric_bytes > 0),
        writer_(store.folder_, table, metric_bytes, options) {}

  [[nodiscard]] std::uint32_t batch_rows() const override { return writer_.blocking().batch_rows; }

  void write(std::uint32_t batch, std::span<const std::uint64_t> bits, Bytes metric) override {
    writer_.write(batch, bits, metric);
  }

  void commit() override {
    auto drafts = writer_.finish();
    store_.check({table_, Content::values}, writer_.tally().values_hash());
    if (has_metric_) store_.check({table_, Content::metric}, writer_.tally().metric_hash());
    for (auto& draft : drafts) store_.committer_.add(std::move(draft));
  }

 private:
  FolderStore& store_;
  TableId table_;
  bool has_metric_;
  TableWriter writer_;
};

FolderStore::FolderStore(const Folder& folder, const Inventory& inventory, const Schedule& schedule,
                         ExpectedHashes expected)
    : folder_(folder),
      inventory_(inventory),
      schedule_(schedule),
      expected_(std::move(expected)),
      committer_(folder) {}

std::unique_ptr<TableSource> FolderStore::open(const FileId& file) {
  const auto open_stored = [&](Content content) {
    auto table = committer_.open({file.table, content});
    if (!table->header().has_blocks()) throw folder_.missing({file.table, content});
    return table;
  };
  return std::make_unique<StoredTable>(
      TableFiles{open_stored(Content::values),
                 file.content == Content::metric ? open_stored(Content::metric) : nullptr});
}

std::unique_ptr<TableSink> FolderStore::create(const TableId& table, int metric_bytes) {
  WriteOptions options;
  for (const Content content : all_contents) {
    const FileId file{table, content};
    const auto write = schedule_.writes.find(file);
    (content == Content::values ? options.values : options.metric) =
        write == schedule_.writes.end() ? std::nullopt : std::optional(write->second);
    // A table's two files are cut alike, also between the two renames that replace them.
    const auto cut = inventory_.blockings.find(file);
    if (cut != inventory_.blockings.end() &&
        !(options.blocking && inventory_.has_blocks({table, Content::values})))
      options.blocking = cut->second;
  }
  if (table.kind == TableKind::draws) options.endgames = endgames();
  return std::make_unique<Sink>(*this, table, metric_bytes, options);
}

std::unique_ptr<Scratch> FolderStore::create_scratch() {
  return std::make_unique<ScratchFile>(folder_.path(), closing_);
}

const EndgameOrder& FolderStore::endgames() {
  if (!endgames_) endgames_ = endgames_of(folder_, [&](const FileId& file) { return committer_.open(file); });
  return *endgames_;
}

void FolderStore::check(const FileId& file, std::uint64_t hash) const {
  const TableHeader* earlier = inventory_.find(file);
  const std::uint64_t expected = expected_(file).value_or(earlier != nullptr ? earlier->hash() : hash);
  if (hash != expected) {
    throw WrongTable(
        folder_.path_of(file),
        fmt::format("it was solved to the hash {:016x}, where {:016x} was expected", hash, expected));
  }
}

void FolderStore::leave_out(const FileId& file) {
  committer_.add(draft_left_out(folder_, *committer_.open(file)));
}

}  // namespace morris
