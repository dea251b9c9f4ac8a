// An open file. It is read at given offsets and never mapped: a mapped file that someone truncates kills the
// process.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

#include "platform/handle.hpp"
#include "platform/paths.hpp"

namespace morris {

/// Failures are SystemErrors that name the file. Reads and writes may run in several threads at once. Others
/// may read, write, rename and remove the file while it is open.
class File {
 public:
  /// Opens a file for reading. Empty if there is no such file.
  static std::optional<File> open(const std::filesystem::path& path);
  /// Opens a file for reading and writing. Makes it if it is not there, and keeps its content if it is.
  static File create(const std::filesystem::path& path);
  /// Makes a file for reading and writing, and fails if the name is taken.
  static File create_new(const std::filesystem::path& path);

  File(File&& other) noexcept
      : handle_(std::move(other.handle_)),
        path_(std::move(other.path_)),
        locker_(std::exchange(other.locker_, 0)) {}
  File& operator=(File&& other) noexcept {
    std::swap(handle_, other.handle_);
    std::swap(path_, other.path_);
    std::swap(locker_, other.locker_);
    return *this;
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] FileStamp stamp() const;
  [[nodiscard]] std::uint64_t size() const { return stamp().size; }

  /// Returns the number of bytes read, which falls short only at the end of the file.
  [[nodiscard]] std::size_t read(std::uint64_t offset, std::span<std::uint8_t> bytes) const;
  void write(std::uint64_t offset, std::span<const std::uint8_t> bytes) const;
  void resize(std::uint64_t size) const;
  /// Returns once the content is on the disk.
  void sync() const;
  /// Takes the file's lock, or returns false if another holds it. The lock lasts until the file is closed, or
  /// the process dies. It hinders no read or write.
  [[nodiscard]] bool try_lock() const;

 private:
  File(Handle handle, std::filesystem::path path) : handle_(std::move(handle)), path_(std::move(path)) {}

  Handle handle_;
  std::filesystem::path path_;
  /// The process that took the lock, or 0.
  mutable std::int64_t locker_ = 0;
};

}  // namespace morris
