#include "platform/paths.hpp"

#include <cerrno>
#include <cstdio>

#include "platform/posix/descriptor.hpp"

namespace morris {

namespace fs = std::filesystem;

PathKind kind_of(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return PathKind::missing;
  return S_ISREG(status.st_mode)   ? PathKind::file
         : S_ISDIR(status.st_mode) ? PathKind::folder
                                   : PathKind::other;
}

bool is_link(const fs::path& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code unrelated;
  return fs::equivalent(one, other, unrelated);
}

bool is_read_only(const fs::path& folder) { return ::access(folder.c_str(), W_OK) != 0 && errno != ENOENT; }

FileStamp stamp_of(const fs::path& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 ? stamp_from(status) : FileStamp{};
}

fs::path absolute_path(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path, error);
  return error ? path : whole;
}

fs::path normal_path(const fs::path& path) { return path.lexically_normal(); }

// A ".." after a missing folder may lead back to a link, so the path is resolved until it stops changing.
fs::path resolved(const fs::path& path) {
  fs::path whole = absolute_path(path);
  for (std::error_code error;;) {
    fs::path next = fs::weakly_canonical(whole, error);
    if (error || next == whole) break;
    whole = std::move(next);
  }
  return whole.has_filename() ? whole : whole.parent_path();
}

fs::path null_device() { return "/dev/null"; }

std::vector<std::string> names_in(const fs::path& folder, std::error_code& error) {
  std::vector<std::string> names;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error))
    names.push_back(entry->path().filename());
  if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory) error.clear();
  return names;
}

void create_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw_system_error("create", path, error);
}

void sync_folder(const fs::path& path) {
  const Handle folder(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_DIRECTORY));
  // Some file systems cannot sync a folder, and say so with EINVAL.
  if (!folder.is_open() || (!sync_fully(folder) && errno != EINVAL)) throw_system_error("sync", path);
}

void replace_file(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) throw_system_error("write", to);
}

bool remove_path(const fs::path& path) { return std::remove(path.c_str()) == 0 || errno == ENOENT; }

}  // namespace morris
