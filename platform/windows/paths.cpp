#include "platform/paths.hpp"

#include <memory>
#include <optional>

#include "platform/windows/win32.hpp"

namespace morris {

namespace fs = std::filesystem;

namespace {

std::optional<BY_HANDLE_FILE_INFORMATION> examine(const fs::path& path) {
  const Handle handle = open_shared(path, FILE_READ_ATTRIBUTES);
  BY_HANDLE_FILE_INFORMATION information{};
  if (!handle.is_open() || ::GetFileInformationByHandle(native(handle), &information) == 0)
    return std::nullopt;
  return information;
}

/// The name that an open file has after all links, as users write it. Empty if its disk cannot tell.
std::wstring final_path(const Handle& handle) {
  const std::wstring path = text_from(
      [&](wchar_t* text, DWORD size) { return ::GetFinalPathNameByHandleW(native(handle), text, size, 0); });
  if (path.starts_with(LR"(\\?\UNC\)")) return L'\\' + path.substr(7);
  return path.starts_with(LR"(\\?\)") ? path.substr(4) : path;
}

}  // namespace

PathKind kind_of(const fs::path& path) {
  const Handle handle = open_shared(path, FILE_READ_ATTRIBUTES);
  if (!handle.is_open()) return PathKind::missing;
  FILE_BASIC_INFO information{};
  if (::GetFileType(native(handle)) != FILE_TYPE_DISK ||
      ::GetFileInformationByHandleEx(native(handle), FileBasicInfo, &information, sizeof information) == 0)
    return PathKind::other;
  return (information.FileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? PathKind::folder : PathKind::file;
}

bool is_link(const fs::path& path) {
  const DWORD attributes = ::GetFileAttributesW(long_path(path).c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

// Some disks on a network give every file the number 0, and there only the names can tell.
bool is_same_file(const fs::path& one, const fs::path& other) {
  const auto first = examine(one);
  const auto second = examine(other);
  if (!first || !second || first->dwVolumeSerialNumber != second->dwVolumeSerialNumber) return false;
  const auto number = [](const auto& file) {
    return std::uint64_t{file.nFileIndexHigh} << 32 | file.nFileIndexLow;
  };
  return number(*first) != 0 ? number(*first) == number(*second) : resolved(one) == resolved(other);
}

bool is_read_only(const fs::path& folder) {
  return !open_shared(folder, FILE_ADD_FILE).is_open() &&
         (::GetLastError() == ERROR_ACCESS_DENIED || ::GetLastError() == ERROR_WRITE_PROTECT);
}

FileStamp stamp_of(const fs::path& path) {
  return stamp_from(open_shared(path, FILE_READ_ATTRIBUTES)).value_or(FileStamp{});
}

fs::path absolute_path(const fs::path& path) {
  const std::wstring whole = text_from(
      [&](wchar_t* text, DWORD size) { return ::GetFullPathNameW(path.c_str(), size, text, nullptr); });
  return whole.empty() ? path : fs::path(whole);
}

// Windows always takes the dots as words.
fs::path normal_path(const fs::path& path) { return absolute_path(path); }

fs::path resolved(const fs::path& path) {
  fs::path whole = absolute_path(path);
  if (!whole.has_filename()) whole = whole.parent_path();
  const fs::path there = nearest_existing(whole);
  const fs::path found = final_path(open_shared(there, FILE_READ_ATTRIBUTES));
  if (found.empty() || !whole.native().starts_with(there.native())) return whole;
  const fs::path rest = fs::path(whole.native().substr(there.native().size())).relative_path();
  return rest.empty() ? found : found / rest;
}

fs::path null_device() { return R"(\\.\NUL)"; }

std::vector<std::string> names_in(const fs::path& folder, std::error_code& error) {
  error.clear();
  std::vector<std::string> names;
  WIN32_FIND_DATAW entry{};
  const std::wstring pattern = long_path(folder / "*");
  HANDLE search = ::FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &entry, FindExSearchNameMatch, nullptr,
                                     FIND_FIRST_EX_LARGE_FETCH);
  if (search == INVALID_HANDLE_VALUE) {
    if (!is_not_found(::GetLastError())) error = last_error();
    return names;
  }
  const std::unique_ptr<void, decltype(&::FindClose)> closer(search, ::FindClose);
  do {
    if (std::string name = to_utf8(entry.cFileName); name != "." && name != "..")
      names.push_back(std::move(name));
  } while (::FindNextFileW(search, &entry) != 0);
  if (::GetLastError() != ERROR_NO_MORE_FILES) error = last_error();
  return names;
}

void create_folder(const fs::path& path) {
  const fs::path whole = absolute_path(path);
  if (::CreateDirectoryW(long_path(whole).c_str(), nullptr) != 0) return;
  if (::GetLastError() == ERROR_PATH_NOT_FOUND && whole.has_relative_path()) {
    create_folder(whole.parent_path());
    if (::CreateDirectoryW(long_path(whole).c_str(), nullptr) != 0) return;
  }
  if (const std::error_code error = last_error(); !is_folder(whole))
    throw_system_error("create", path, error);
}

// Not every file system can flush a folder, so only a disk that fails or is full counts.
void sync_folder(const fs::path& path) {
  const Handle folder = open_shared(path, FILE_ADD_FILE);
  if (!folder.is_open() || ::FlushFileBuffers(native(folder)) != 0) return;
  const DWORD error = ::GetLastError();
  if (error == ERROR_DISK_FULL || error == ERROR_IO_DEVICE || error == ERROR_CRC)
    throw_system_error("sync", path);
}

bool remove_path(const fs::path& path) {
  const std::wstring name = long_path(path);
  const DWORD attributes = ::GetFileAttributesW(name.c_str());
  const bool is_a_folder =
      attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  const bool removed = (is_a_folder ? ::RemoveDirectoryW(name.c_str()) : ::DeleteFileW(name.c_str())) != 0;
  return removed || is_not_found(::GetLastError());
}

}  // namespace morris
