// Keeps the pages of remote bundles, so that they are fetched only once.
#pragma once

#include <mutex>
#include <unordered_map>

#include "db/bundle/bundle_format.hpp"
#include "platform/file.hpp"

namespace morris {

/// Each page has one slot, where it replaces whatever was there, so the cache cannot outgrow its slots. A
/// page's own checksum tells whether the slot holds it. Threads and processes can therefore share the file
/// without a lock or an index, and neither a crash nor a full disk can do worse than lose a page.
class PageCache {
 public:
  static constexpr std::uint64_t slots_on_disk = (std::uint64_t{256} << 20) / page_bytes;
  static constexpr std::uint64_t slots_in_memory = (std::uint64_t{32} << 20) / page_bytes;

  /// Keeps the pages in a file in `folder`, or in memory if that is empty or cannot be written.
  explicit PageCache(const std::filesystem::path& folder);

  /// The cache in the user's folder of caches.
  static std::shared_ptr<PageCache> shared();

  /// Returns whether page `number` of the bundle `id` is there.
  bool load(std::uint64_t id, std::uint64_t number, Page& page);
  /// The page must be sound.
  void store(std::uint64_t id, std::uint64_t number, Bytes page);

 private:
  std::optional<File> file_;
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, Page> in_memory_;
};

}  // namespace morris
