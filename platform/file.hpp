// An open file. It is read with pread and never mapped: a mapped file that someone truncates kills the
// process.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace morris {

/// Throws SystemError as "cannot <action> <path>: <what errno says>".
[[noreturn]] void throw_system_error(std::string_view action, const std::filesystem::path& path);

/// Tells one state of a file or folder from a later one. A file that is not there has the default stamp.
struct FileStamp {
  std::uint64_t inode = 0;
  std::uint64_t size = 0;
  std::int64_t changed_seconds = 0;
  std::int64_t changed_nanoseconds = 0;

  bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::filesystem::path& path);

/// Failures are SystemErrors that name the file. Reads and writes may run in several threads at once.
class File {
 public:
  /// Opens a file for reading. Empty if there is no such file.
  static std::optional<File> open(const std::filesystem::path& path);
  /// Opens a file for reading and writing. Makes it if it is not there, and keeps its content if it is.
  static File create(const std::filesystem::path& path);

  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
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
  /// the process dies.
  [[nodiscard]] bool try_lock() const;

  friend void sync_folder(const std::filesystem::path& path);

 private:
  File(int descriptor, std::filesystem::path path) : descriptor_(descriptor), path_(std::move(path)) {}

  int descriptor_;
  std::filesystem::path path_;
  /// The process that took the lock, or 0.
  mutable int locker_ = 0;
};

/// Makes the folder and those above it.
void create_folder(const std::filesystem::path& path);
/// Returns once the renames in a folder are on the disk.
void sync_folder(const std::filesystem::path& path);
/// Renames atomically: a reader of `to` finds either the old file or the new.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);
bool is_read_only(const std::filesystem::path& folder);

/// Returns text such as "process 12 on host mill".
std::string describe_this_process();

}  // namespace morris
