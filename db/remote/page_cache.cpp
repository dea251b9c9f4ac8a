#include "db/remote/page_cache.hpp"

#include "morris/database.hpp"
#include "platform/fork_guard.hpp"

namespace morris {

PageCache::PageCache(const std::filesystem::path& folder) {
  if (folder.empty()) return;
  try {
    create_folder(folder);
    file_ = File::create(folder / "pages");
  } catch (const SystemError&) {  // NOLINT(bugprone-empty-catch): the pages then stay in memory
  }
}

std::shared_ptr<PageCache> PageCache::shared() {
  const ForkGuard guard;
  static std::mutex mutex;
  static std::weak_ptr<PageCache> in_use;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<PageCache> cache = in_use.lock();
  if (!cache) in_use = cache = std::make_shared<PageCache>(Database::cache_directory());
  return cache;
}

bool PageCache::load(std::uint64_t id, std::uint64_t number, Page& page) {
  if (file_) {
    return file_->read((id + number) % slots_on_disk * page_bytes, page) == page_bytes &&
           is_sealed(page, id, number);
  }
  const ForkGuard guard;
  const std::scoped_lock lock(mutex_);
  const auto found = in_memory_.find((id + number) % slots_in_memory);
  if (found == in_memory_.end()) return false;
  page = found->second;
  return is_sealed(page, id, number);
}

void PageCache::store(std::uint64_t id, std::uint64_t number, Bytes page) {
  if (!file_) {
    const ForkGuard guard;
    const std::scoped_lock lock(mutex_);
    std::ranges::copy(page, in_memory_[(id + number) % slots_in_memory].begin());
    return;
  }
  try {
    file_->write((id + number) % slots_on_disk * page_bytes, page);
  } catch (const SystemError&) {  // NOLINT(bugprone-empty-catch): the page will be fetched again
  }
}

}  // namespace morris
