// Lends the solver room on the database's disk.
#pragma once

#include <atomic>
#include <future>
#include <mutex>

#include "platform/file.hpp"
#include "solver/retrograde/store.hpp"

namespace morris {

/// The file is made when first needed and loses its name at once, so nothing is left of it however the
/// process ends.
class ScratchFile final : public Scratch {
 public:
  /// Closing a large nameless file can keep a disk busy for seconds, so that is done in the background, and
  /// `closing` waits for it.
  ScratchFile(const std::filesystem::path& folder, std::future<void>& closing);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() override;

  Extent append(std::span<const std::byte> bytes) override;
  void read(const Extent& extent, std::byte* out) const override;

 private:
  const File& file();

  std::filesystem::path path_;
  std::future<void>& closing_;
  std::mutex making_;
  std::optional<File> file_;
  std::atomic<std::uint64_t> end_ = 0;
};

}  // namespace morris
