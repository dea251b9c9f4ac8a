#include "platform/file.hpp"

#include <sys/file.h>

#include <cerrno>

#include "platform/posix/descriptor.hpp"
#include "platform/process.hpp"

namespace morris {
namespace {

Handle open_to_write(const std::filesystem::path& path, int flags) {
  Handle handle(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | flags, 0666));
  if (!handle.is_open()) throw_system_error("create", path);
  return handle;
}

}  // namespace

std::optional<File> File::open(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  Handle handle(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (handle.is_open()) return File(std::move(handle), path);
  if (errno == ENOENT || errno == ENOTDIR) return std::nullopt;
  throw_system_error("open", path);
}

File File::create(const std::filesystem::path& path) { return {open_to_write(path, 0), path}; }

File File::create_new(const std::filesystem::path& path) { return {open_to_write(path, O_EXCL), path}; }

File::~File() {
  // A child that was forked meanwhile has the file open too, and would keep the lock for as long as it lives.
  if (locker_ != 0 && locker_ == process_id()) ::flock(descriptor_of(handle_), LOCK_UN);
}

FileStamp File::stamp() const {
  struct stat status{};
  if (::fstat(descriptor_of(handle_), &status) != 0) throw_system_error("examine", path_);
  return stamp_from(status);
}

std::size_t File::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got =
        ::pread(descriptor_of(handle_), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got > 0) done += static_cast<std::size_t>(got);
    if (got < 0 && errno != EINTR) throw_system_error("read", path_);
  }
  return done;
}

void File::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put = ::pwrite(descriptor_of(handle_), &bytes[done], bytes.size() - done,
                                 static_cast<off_t>(offset + done));
    if (put > 0) done += static_cast<std::size_t>(put);
    if (put < 0 && errno != EINTR) throw_system_error("write", path_);
  }
}

void File::resize(std::uint64_t size) const {
  if (::ftruncate(descriptor_of(handle_), static_cast<off_t>(size)) != 0) throw_system_error("resize", path_);
}

void File::sync() const {
  if (!sync_fully(handle_)) throw_system_error("sync", path_);
}

bool File::try_lock() const {
  if (::flock(descriptor_of(handle_), LOCK_EX | LOCK_NB) == 0) {
    locker_ = process_id();
    return true;
  }
  if (errno != EWOULDBLOCK) throw_system_error("lock", path_);
  return false;
}

}  // namespace morris
