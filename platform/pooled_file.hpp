// A file that is read now and then, and may have to give up its descriptor in between.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>

#include "platform/file.hpp"

namespace morris {

/// A game has thousands of files, and the program that links us needs descriptors too. So all pooled files
/// together hold at most half of the process's, and those not used lately make way. Safe to share between
/// threads.
class PooledFile {
 public:
  PooledFile() = default;
  PooledFile(const PooledFile&) = delete;
  PooledFile& operator=(const PooledFile&) = delete;
  ~PooledFile() { close(); }

  /// Null if the file is not open. Otherwise it stays open for as long as the caller keeps the pointer.
  std::shared_ptr<const File> get();
  void keep(std::shared_ptr<const File> file);
  void close();

 private:
  struct Pool;
  static Pool& pool();
  void leave(Pool& from);

  std::mutex mutex_;
  std::shared_ptr<const File> file_;
  bool used_ = false;
  /// Guarded by the pool's lock, which is taken before `mutex_`.
  std::optional<std::list<PooledFile*>::iterator> place_;
};

}  // namespace morris
