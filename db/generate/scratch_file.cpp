#include "db/generate/scratch_file.hpp"

#include <fmt/format.h>

#include "db/generate/draft.hpp"

namespace morris {

ScratchFile::ScratchFile(const std::filesystem::path& folder, std::future<void>& closing)
    : path_(draft_path(folder / scratch_name)), closing_(closing) {}

ScratchFile::~ScratchFile() {
  if (!file_) return;
  try {
    closing_ = std::async(std::launch::async, [file = std::move(file_)]() mutable { file.reset(); });
  } catch (const std::exception&) {  // NOLINT(*-empty-catch): without a thread, it has been closed here
  }
}

const File& ScratchFile::file() {
  const std::scoped_lock lock(making_);
  if (file_) return *file_;
  const File& made = file_.emplace(File::create(path_));
  // If the file cannot be removed, the next writer deletes it as it does any draft.
  remove_path(path_);
  return made;
}

Extent ScratchFile::append(std::span<const std::byte> bytes) {
  const Extent extent{end_.fetch_add(bytes.size()), bytes.size(), checksum(bytes_of(bytes))};
  file().write(extent.offset, bytes_of(bytes));
  return extent;
}

void ScratchFile::read(const Extent& extent, std::byte* out) const {
  const std::span bytes(reinterpret_cast<std::uint8_t*>(out), extent.size);
  if (!file_ || file_->read(extent.offset, bytes) != bytes.size() || checksum(bytes) != extent.checksum)
    throw SystemError(fmt::format(
        "{} did not give back what was written to it. The finished tables are good.", path_.string()));
}

}  // namespace morris
