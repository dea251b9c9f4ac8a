#include "platform/windows/win32.hpp"

#include <fmt/format.h>

#include <array>

namespace morris {
namespace {

/// The C++ library's own category words its messages in the user's code page.
class WindowsErrors final : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "Windows"; }

  [[nodiscard]] std::string message(int code) const override {
    std::array<wchar_t, 512> buffer{};
    const DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    const DWORD length = ::FormatMessageW(flags, nullptr, code, 0, buffer.data(), buffer.size(), nullptr);
    std::string text = to_utf8({buffer.data(), length});
    text.erase(text.find_last_not_of(" .\r\n") + 1);
    return text.empty() ? fmt::format("error {} of Windows", code) : text;
  }
};

}  // namespace

std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), 0);
  const auto size = static_cast<int>(text.size());
  wide.resize(::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string to_utf8(std::wstring_view text) {
  std::string narrow(3 * text.size(), 0);
  const auto size = static_cast<int>(text.size());
  narrow.resize(
      ::WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), 3 * size, nullptr, nullptr));
  return narrow;
}

std::error_code windows_error(DWORD code) {
  static const WindowsErrors category;
  return {static_cast<int>(code), category};
}

std::error_code last_error() { return windows_error(::GetLastError()); }

bool is_not_found(DWORD code) {
  return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME ||
         code == ERROR_DIRECTORY;
}

// Callers may still ask why an earlier call failed.
void Handle::close() const {
  const DWORD earlier = ::GetLastError();
  ::CloseHandle(native(*this));
  ::SetLastError(earlier);
}

std::wstring long_path(const std::filesystem::path& path) {
  std::wstring whole = absolute_path(path).native();
  if (whole.empty() || whole.starts_with(LR"(\\?\)") || whole.starts_with(LR"(\\.\)")) return whole;
  return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

Handle open_shared(const std::filesystem::path& path, DWORD access, DWORD creation, DWORD flags) {
  constexpr DWORD with_everyone = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  // Without this flag, a folder cannot be opened.
  if (creation == OPEN_EXISTING) flags |= FILE_FLAG_BACKUP_SEMANTICS;
  return Handle(reinterpret_cast<std::intptr_t>(
      ::CreateFileW(long_path(path).c_str(), access, with_everyone, nullptr, creation, flags, nullptr)));
}

// GetFileInformationByHandle would also ask the volume for its serial number, which takes longer than the
// rest.
std::optional<FileStamp> stamp_from(const Handle& handle) {
  if (!handle.is_open()) return std::nullopt;
  FILE_ALL_INFORMATION all{};
  IO_STATUS_BLOCK result{};
  const NTSTATUS status =
      ::NtQueryInformationFile(native(handle), &result, &all, sizeof all, FileAllInformation);
  // The file's name, which comes last, is given no room.
  if (status < 0 && ::RtlNtStatusToDosError(status) != ERROR_MORE_DATA) {
    ::SetLastError(::RtlNtStatusToDosError(status));
    return std::nullopt;
  }
  constexpr std::int64_t ticks_a_second = 10'000'000;
  const std::int64_t ticks = all.BasicInformation.LastWriteTime.QuadPart;
  return FileStamp{static_cast<std::uint64_t>(all.InternalInformation.IndexNumber.QuadPart),
                   static_cast<std::uint64_t>(all.StandardInformation.EndOfFile.QuadPart),
                   ticks / ticks_a_second, ticks % ticks_a_second * 100};
}

}  // namespace morris
