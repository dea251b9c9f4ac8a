// Renaming over a file that another process reads, which the plain rename of Windows refuses.
#include <fmt/format.h>

#include <chrono>
#include <cstring>
#include <thread>
#include <vector>

#include "platform/paths.hpp"
#include "platform/windows/win32.hpp"

namespace morris {
namespace {

bool rename_plainly(const std::filesystem::path& from, const std::filesystem::path& to) {
  return ::MoveFileExW(long_path(from).c_str(), long_path(to).c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
}

/// NTFS renames as POSIX does, if it is asked to.
bool rename_as_posix(const std::filesystem::path& from, const std::filesystem::path& to) {
  // These are FileRenameInfoEx and its flags REPLACE_IF_EXISTS and POSIX_SEMANTICS, which MinGW's headers
  // lack.
  constexpr auto rename_with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD flags = 1 | 2;
  const std::wstring name = long_path(to);
  const auto name_bytes = static_cast<DWORD>(name.size() * sizeof(wchar_t));
  std::vector<std::byte> buffer(sizeof(FILE_RENAME_INFO) + name_bytes);
  std::memcpy(buffer.data(), &flags, sizeof flags);
  std::memcpy(&buffer[offsetof(FILE_RENAME_INFO, FileNameLength)], &name_bytes, sizeof name_bytes);
  std::memcpy(&buffer[offsetof(FILE_RENAME_INFO, FileName)], name.data(), name_bytes);
  const Handle file = open_shared(from, DELETE);
  return file.is_open() && ::SetFileInformationByHandle(native(file), rename_with_flags, buffer.data(),
                                                        static_cast<DWORD>(buffer.size())) != 0;
}

/// Other file systems, such as a memory stick's, let an open file be renamed but not replaced. The old file
/// takes a name like the draft's, so that what clears away drafts also clears it away after a crash. That
/// name stays taken until the last reader lets go.
bool rename_in_two_steps(const std::filesystem::path& from, const std::filesystem::path& to) {
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  std::filesystem::path aside = from;
  aside.replace_filename(fmt::format("{}-{:x}{}", from.stem().string(), now, from.extension().string()));
  if (!is_file(to) || !rename_plainly(to, aside)) return false;
  if (!rename_plainly(from, to)) {
    rename_plainly(aside, to);
    return false;
  }
  remove_path(aside);
  return true;
}

}  // namespace

// Virus scanners and indexers hold a new file for a moment, without sharing it.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  using namespace std::chrono_literals;
  for (std::chrono::milliseconds pause = 1ms; !rename_plainly(from, to); pause *= 2) {
    const DWORD error = ::GetLastError();
    const bool is_in_use = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION;
    if (is_in_use && (rename_as_posix(from, to) || rename_in_two_steps(from, to))) return;
    if (!is_in_use || pause > 2s) throw_system_error("write", to, windows_error(error));
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace morris
