// Gives the solver a folder to read from and write to.
#pragma once

#include <future>

#include "db/generate/committer.hpp"
#include "db/generate/schedule.hpp"
#include "solver/retrograde/store.hpp"

namespace morris {

/// A new table is not the one that it should be. Nothing of it has been kept.
class WrongTable : public DamagedTable {
 public:
  using DamagedTable::DamagedTable;
};

using ExpectedHashes = std::function<std::optional<std::uint64_t>(const FileId&)>;

class FolderStore final : public TableStore {
 public:
  /// Committing throws WrongTable unless a table has its `expected` hashes, and those of its files in the
  /// inventory.
  FolderStore(const Folder& folder, const Inventory& inventory, const Schedule& schedule,
              ExpectedHashes expected);

  std::unique_ptr<TableSource> open(const FileId& file) override;
  std::unique_ptr<TableSink> create(const TableId& table, int metric_bytes) override;
  std::unique_ptr<Scratch> create_scratch() override;
  const EndgameOrder& endgames() override;

  void leave_out(const FileId& file);
  /// Returns once every finished table is on the disk.
  void wait() { committer_.wait(); }

 private:
  class Sink;

  void check(const FileId& file, std::uint64_t hash) const;

  const Folder& folder_;
  const Inventory& inventory_;
  const Schedule& schedule_;
  ExpectedHashes expected_;
  std::optional<EndgameOrder> endgames_;
  std::future<void> closing_;
  Committer committer_;
};

}  // namespace morris
