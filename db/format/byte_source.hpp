// The bytes of one table file, wherever they are kept.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace morris {

struct ByteRange {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;

  bool operator==(const ByteRange&) const = default;
};

/// A source must be safe to share between threads, and may outlive the archive that opened it. Probing
/// handles only MissingTable, DamagedTable and NotFetched. Any other exception that a source throws reaches
/// the caller, and leaves no trace: the same probe can be made again.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  /// What errors call the file. Its last part is the `file_name`.
  [[nodiscard]] virtual const std::filesystem::path& name() const = 0;
  [[nodiscard]] virtual std::uint64_t size() const = 0;
  /// Returns the number of bytes read, which falls short only at the end of the file.
  [[nodiscard]] virtual std::size_t read(std::uint64_t offset, std::span<std::uint8_t> out) const = 0;
  /// A hint that this range is likely to be read next. It must not wait for it.
  virtual void prefetch(ByteRange /*range*/) const {}

  /// Whether the file has been changed or removed since the source was opened.
  [[nodiscard]] virtual bool is_stale() const { return false; }
  /// Gives up what the source holds of the system, since it is unlikely to be read again. It stays readable.
  virtual void release() const {}
};

}  // namespace morris
