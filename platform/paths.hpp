// Names in the file system. Only the lexical part of std::filesystem is used elsewhere: on Windows its
// operations stop at 260 characters, and mistake a path on a network for one on the current drive.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "platform/handle.hpp"

namespace morris {

/// Throws SystemError as "cannot <action> <path>: <cause>".
[[noreturn]] void throw_system_error(std::string_view action, const std::filesystem::path& path,
                                     std::error_code cause = last_error());

enum class PathKind : std::uint8_t {
  /// Nothing has this name, or the system will not tell.
  missing,
  file,
  folder,
  /// A device or a pipe.
  other,
};

/// What the path leads to, after any links.
PathKind kind_of(const std::filesystem::path& path);
inline bool is_there(const std::filesystem::path& path) { return kind_of(path) != PathKind::missing; }
inline bool is_file(const std::filesystem::path& path) { return kind_of(path) == PathKind::file; }
inline bool is_folder(const std::filesystem::path& path) { return kind_of(path) == PathKind::folder; }
bool is_link(const std::filesystem::path& path);
/// Whether both paths lead to one file or folder that is there.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);
bool is_read_only(const std::filesystem::path& folder);

/// Tells one state of a file or folder from a later one. A file that is not there has the default stamp.
struct FileStamp {
  std::uint64_t inode = 0;
  std::uint64_t size = 0;
  std::int64_t changed_seconds = 0;
  std::int64_t changed_nanoseconds = 0;

  bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::filesystem::path& path);

/// The path from the root, with its links left as they are.
std::filesystem::path absolute_path(const std::filesystem::path& path);
/// The path without "." and "..", which are taken as words, whatever links there are.
std::filesystem::path normal_path(const std::filesystem::path& path);
/// The absolute path, without links or dots, that `path` will lead to once its folders are made.
std::filesystem::path resolved(const std::filesystem::path& path);
/// The path itself if it is there, or else the nearest one above it that is.
std::filesystem::path nearest_existing(const std::filesystem::path& path);
/// A path beneath which no file can lie.
std::filesystem::path null_device();

/// The names in a folder, in no order. A folder that is not there has none, and gives no error.
std::vector<std::string> names_in(const std::filesystem::path& folder, std::error_code& error);

/// Makes the folder and those above it. Throws SystemError.
void create_folder(const std::filesystem::path& path);
/// Returns once the renames in a folder are on the disk. Throws SystemError.
void sync_folder(const std::filesystem::path& path);
/// Renames a file over another, which may be open: whoever has it open goes on reading the old content.
/// Whoever opens `to` finds the old file or the new, or for a moment none on a disk that cannot rename
/// atomically. Throws SystemError.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// Removes a file, even an open one, or an empty folder. Returns whether it is gone.
bool remove_path(const std::filesystem::path& path);

}  // namespace morris
