#include "platform/pooled_file.hpp"

#include <utility>

#include "platform/fork_guard.hpp"
#include "platform/resources.hpp"

namespace morris {

struct PooledFile::Pool {
  std::mutex mutex;
  /// The open files, with the next to be considered for closing in front.
  std::list<PooledFile*> open;
};

// The pool is never destroyed, since a static Database may outlive it.
PooledFile::Pool& PooledFile::pool() {
  static Pool& shared = *new Pool;
  return shared;
}

std::shared_ptr<const File> PooledFile::get() {
  const ForkGuard guard;
  const std::scoped_lock lock(mutex_);
  used_ = true;
  return file_;
}

void PooledFile::keep(std::shared_ptr<const File> file) {
  const std::uint64_t share = descriptor_limit() / 2;
  const ForkGuard guard;
  Pool& shared = pool();
  const std::scoped_lock pool_lock(shared.mutex);
  if (place_) return;
  while (!shared.open.empty() && shared.open.size() >= share) {
    PooledFile& oldest = *shared.open.front();
    const std::scoped_lock lock(oldest.mutex_);
    if (std::exchange(oldest.used_, false)) {
      shared.open.splice(shared.open.end(), shared.open, shared.open.begin());
    } else {
      oldest.leave(shared);
    }
  }
  place_ = shared.open.insert(shared.open.end(), this);
  const std::scoped_lock lock(mutex_);
  file_ = std::move(file);
}

void PooledFile::close() {
  const ForkGuard guard;
  Pool& shared = pool();
  const std::scoped_lock pool_lock(shared.mutex);
  const std::scoped_lock lock(mutex_);
  if (place_) leave(shared);
}

void PooledFile::leave(Pool& from) {
  from.open.erase(*std::exchange(place_, std::nullopt));
  file_.reset();
}

}  // namespace morris
