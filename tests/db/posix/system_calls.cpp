#include "tests/db/system_calls.hpp"

#include <fcntl.h>
#include <sys/types.h>

#include <cerrno>
#include <cstdarg>

namespace morris::test {

namespace {

bool fails_now() {
  errno = ENOSPC;
  return calls_until_failure-- == 0;
}

}  // namespace

std::error_code disk_full() { return {ENOSPC, std::generic_category()}; }

extern "C" {
int __real_open(const char* path, int flags, ...);
ssize_t __real_pwrite(int file, const void* bytes, size_t size, off_t offset);
int __real_fsync(int file);
int __real_rename(const char* from, const char* to);

int __wrap_open(const char* path, int flags,
                ...) {  // NOLINT(modernize-avoid-variadic-functions): as `open` is
  std::va_list rest;
  va_start(rest, flags);
  const int mode = (flags & O_CREAT) != 0 ? va_arg(rest, int) : 0;
  va_end(rest);
  ++files_opened;
  return __real_open(path, flags, mode);
}

ssize_t __wrap_pwrite(int file, const void* bytes, size_t size, off_t offset) {
  return fails_now() ? -1 : __real_pwrite(file, bytes, size, offset);
}

int __wrap_fsync(int file) {
  if (fails_now()) return -1;
  return skips_syncs ? 0 : __real_fsync(file);
}

int __wrap_rename(const char* from, const char* to) {
  if (fails_now() || __real_rename(from, to) != 0) return -1;
  if (after_rename) after_rename();
  return 0;
}
}

}  // namespace morris::test
