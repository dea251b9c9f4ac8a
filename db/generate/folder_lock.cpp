#include "db/generate/folder_lock.hpp"

#include <fmt/format.h>

#include "db/generate/draft.hpp"
#include "platform/process.hpp"

namespace morris {
namespace {

File create_lock_file(const std::filesystem::path& folder) {
  create_folder(folder);
  return File::create(folder / ".lock");
}

/// Whether the name is like "3-3-0-0.wins.7.partial" or "scratch.8.partial". The extension alone is not
/// enough, since other programs use it too.
bool is_draft(const std::filesystem::path& file) {
  const std::string drafted = file.stem().stem().string();
  return file.extension() == draft_extension && (drafted == scratch_name || parse_file_name(drafted));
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
  std::error_code ignored;
  for (const std::string& name : names_in(folder, ignored)) {
    if (is_draft(name)) remove_path(folder / name);
  }
  const std::string holder = fmt::format("process {} on host {}\n", process_id(), host_name());
  file_.write(0, bytes_of(std::span(holder)));
}

}  // namespace morris
