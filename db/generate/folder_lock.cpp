#include "db/generate/folder_lock.hpp"

#include <fmt/format.h>

#include "db/generate/draft.hpp"

namespace morris {
namespace {

File create_lock_file(const std::filesystem::path& folder) {
  create_folder(folder);
  return File::create(folder / ".lock");
}

/// Whether the name is like "3-3-0-0.wins.7.partial" or "scratch.partial". The extension alone is not enough,
/// since other programs use it too.
bool is_draft(const std::filesystem::path& file) {
  return file.extension() == draft_extension &&
         (file.stem() == "scratch" || parse_file_name(file.stem().stem().native()));
}

std::string holder_of(const File& file) {
  std::array<std::uint8_t, 320> bytes{};
  std::uint8_t* const end = bytes.data() + file.read(0, bytes);
  const std::string holder(bytes.data(), std::find(bytes.data(), end, '\n'));
  return holder.empty() ? "another process" : holder;
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder) : file_(create_lock_file(folder)) {
  if (!file_.try_lock()) {
    throw SystemError(
        fmt::format("{} is being written by {}; wait for it to end", folder.string(), holder_of(file_)));
  }
  // Old drafts are removed before anything is written, since they may be what fills the disk.
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (is_draft(entry.path())) std::filesystem::remove(entry.path());
  }
  const std::string holder = describe_this_process() + '\n';
  file_.write(0, bytes_of(std::span(holder)));
}

}  // namespace morris
