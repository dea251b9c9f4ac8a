// All that the solver asks of a database.
#pragma once

#include <memory>

#include "solver/game/endgames.hpp"
#include "solver/index/table.hpp"

namespace morris {

/// A finished table. Threads may read batches at once.
class TableSource {
 public:
  virtual ~TableSource() = default;

  /// The rows in each batch, which is a power of two.
  [[nodiscard]] virtual std::uint32_t batch_rows() const = 0;
  /// The greatest measure, or 0 if the table was opened for its values.
  [[nodiscard]] virtual int longest() const = 0;
  /// Reads a batch of rows. Each measure comes as its lowest `metric_bytes`, which may be 0.
  virtual void read(std::uint32_t batch, int metric_bytes, Rows& rows) const = 0;
};

/// A table being written. Threads may write batches at once, in any order. Without `commit`, nothing is kept.
class TableSink {
 public:
  virtual ~TableSink() = default;

  /// The rows in each batch, which is a power of two.
  [[nodiscard]] virtual std::uint32_t batch_rows() const = 0;
  /// Writes a batch in the form of `Rows`. Both spans may go on past the batch.
  virtual void write(std::uint32_t batch, std::span<const std::uint64_t> bits,
                     std::span<const std::uint8_t> metric) = 0;
  virtual void commit() = 0;
};

/// A range of bytes in a scratch space, with their checksum.
struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

/// Space outside memory, which lasts as long as the object. Threads may append at once, or read at once.
class Scratch {
 public:
  virtual ~Scratch() = default;

  virtual Extent append(std::span<const std::byte> bytes) = 0;
  virtual void read(const Extent& extent, std::byte* out) const = 0;
};

class TableStore {
 public:
  virtual ~TableStore() = default;

  virtual std::unique_ptr<TableSource> open(const FileId& file) = 0;
  /// Begins the table's values, and its metric too unless `metric_bytes` is 0.
  virtual std::unique_ptr<TableSink> create(const TableId& table, int metric_bytes) = 0;
  virtual std::unique_ptr<Scratch> create_scratch() = 0;

  /// The order that ranks the draws. The solver asks for it only once all values are solved.
  virtual const EndgameOrder& endgames() = 0;
};

}  // namespace morris
