// All that the solver asks of a database.
#pragma once

#include <memory>

#include "solver/game/endings.hpp"
#include "solver/index/table.hpp"

namespace morris {

/// A finished table. Threads may read batches at once.
class TableSource {
 public:
  virtual ~TableSource() = default;

  /// A power of two.
  [[nodiscard]] virtual std::uint32_t batch_rows() const = 0;
  /// The greatest depth, or 0 if it was opened for its values.
  [[nodiscard]] virtual int longest() const = 0;
  /// Each depth comes as its lowest `depth_bytes`, which may be 0.
  virtual void read(std::uint32_t batch, int depth_bytes, Rows& rows) const = 0;
};

/// A table being written. Threads may write batches at once, in any order. Without `commit`, nothing is kept.
class TableSink {
 public:
  virtual ~TableSink() = default;

  /// A power of two.
  [[nodiscard]] virtual std::uint32_t batch_rows() const = 0;
  /// Both spans may go on past the batch.
  virtual void write(std::uint32_t batch, std::span<const std::uint64_t> bits,
                     std::span<const std::uint8_t> depths) = 0;
  virtual void commit() = 0;
};

/// Where some bytes wait, and what tells that they are the same.
struct Parked {
  std::uint64_t place = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

/// Room outside memory, for as long as it lives. Threads may park at once, or fetch at once.
class Scratch {
 public:
  virtual ~Scratch() = default;

  virtual Parked park(std::span<const std::byte> bytes) = 0;
  virtual void fetch(const Parked& parked, std::byte* out) const = 0;
};

class TableStore {
 public:
  virtual ~TableStore() = default;

  virtual std::unique_ptr<TableSource> open(const FileId& file) = 0;
  /// The table's values, and its depths too unless `depth_bytes` is 0.
  virtual std::unique_ptr<TableSink> create(const TableId& table, int depth_bytes) = 0;
  virtual std::unique_ptr<Scratch> create_scratch() = 0;

  /// Asked for only once all values are solved.
  virtual const EndingOrder& endings() = 0;
};

}  // namespace morris
