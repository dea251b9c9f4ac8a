#include "platform/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "morris/errors.hpp"

namespace morris {
namespace {

FileStamp stamp_from(const struct stat& status) {
#ifdef __APPLE__
  const timespec changed = status.st_mtimespec;
#else
  const timespec changed = status.st_mtim;
#endif
  return {status.st_ino, static_cast<std::uint64_t>(status.st_size), changed.tv_sec, changed.tv_nsec};
}

}  // namespace

void throw_system_error(std::string_view action, const std::filesystem::path& path) {
  const std::string cause = std::generic_category().message(errno);
  throw SystemError(fmt::format("cannot {} {}: {}", action, path.string(), cause));
}

FileStamp stamp_of(const std::filesystem::path& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 ? stamp_from(status) : FileStamp{};
}

std::optional<File> File::open(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor >= 0) return File(descriptor, path);
  if (errno == ENOENT || errno == ENOTDIR) return std::nullopt;
  throw_system_error("open", path);
}

File File::create(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) throw_system_error("create", path);
  return {descriptor, path};
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      path_(std::move(other.path_)),
      locker_(std::exchange(other.locker_, 0)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(path_, other.path_);
  std::swap(locker_, other.locker_);
  return *this;
}

File::~File() {
  // A child that was forked meanwhile has the file open too, and would keep the lock for as long as it lives.
  if (locker_ != 0 && locker_ == ::getpid()) ::flock(descriptor_, LOCK_UN);
  if (descriptor_ >= 0) ::close(descriptor_);
}

FileStamp File::stamp() const {
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0) throw_system_error("examine", path_);
  return stamp_from(status);
}

std::size_t File::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got =
        ::pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got > 0) done += static_cast<std::size_t>(got);
    if (got < 0 && errno != EINTR) throw_system_error("read", path_);
  }
  return done;
}

void File::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put =
        ::pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (put > 0) done += static_cast<std::size_t>(put);
    if (put < 0 && errno != EINTR) throw_system_error("write", path_);
  }
}

void File::resize(std::uint64_t size) const {
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) throw_system_error("resize", path_);
}

void File::sync() const {
  if (::fsync(descriptor_) != 0) throw_system_error("sync", path_);
}

bool File::try_lock() const {
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
    locker_ = ::getpid();
    return true;
  }
  if (errno != EWOULDBLOCK) throw_system_error("lock", path_);
  return false;
}

void create_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw SystemError(fmt::format("cannot create {}: {}", path.string(), error.message()));
}

void sync_folder(const std::filesystem::path& path) {
  // Some file systems cannot sync a folder, and say so with EINVAL.
  const auto folder = File::open(path);
  if (!folder || (::fsync(folder->descriptor_) != 0 && errno != EINVAL)) throw_system_error("sync", path);
}

void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) throw_system_error("write", to);
}

bool is_read_only(const std::filesystem::path& folder) {
  return ::access(folder.c_str(), W_OK) != 0 && errno != ENOENT;
}

std::string describe_this_process() {
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  return fmt::format("process {} on host {}", ::getpid(), host.data());
}

}  // namespace morris
