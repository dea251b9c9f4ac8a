// What the files of this folder share.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/handle.hpp"
#include "platform/paths.hpp"

namespace morris {

inline int descriptor_of(const Handle& handle) { return static_cast<int>(handle.get()); }

inline FileStamp stamp_from(const struct stat& status) {
#ifdef __APPLE__
  const timespec changed = status.st_mtimespec;
#else
  const timespec changed = status.st_mtim;
#endif
  return {status.st_ino, static_cast<std::uint64_t>(status.st_size), changed.tv_sec, changed.tv_nsec};
}

/// Returns once what was written is on the disk, or false if the system fails.
inline bool sync_fully(const Handle& handle) {
#ifdef F_FULLFSYNC
  // On macOS, fsync leaves the data in the drive's cache. It is all that a disk on a network offers, though.
  if (::fcntl(descriptor_of(handle), F_FULLFSYNC) == 0) return true;
#endif
  return ::fsync(descriptor_of(handle)) == 0;
}

}  // namespace morris
