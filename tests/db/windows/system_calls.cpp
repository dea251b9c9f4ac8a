// A call to Windows goes through a pointer that the loader fills in, so it is the pointers that are wrapped.
#include "tests/db/system_calls.hpp"

#include "platform/windows/win32.hpp"

extern "C" {
extern decltype(&CreateFileW) __real___imp_CreateFileW;
extern decltype(&WriteFile) __real___imp_WriteFile;
extern decltype(&FlushFileBuffers) __real___imp_FlushFileBuffers;
extern decltype(&MoveFileExW) __real___imp_MoveFileExW;
}

namespace morris::test {
namespace {

bool fails_now() {
  ::SetLastError(ERROR_DISK_FULL);
  return calls_until_failure-- == 0;
}

// Windows also opens a file only to examine it, which does not count.
HANDLE WINAPI watch_open(LPCWSTR path, DWORD access, DWORD sharing, LPSECURITY_ATTRIBUTES security,
                         DWORD creation, DWORD flags, HANDLE model) noexcept {
  if ((access & GENERIC_READ) != 0) ++files_opened;
  return __real___imp_CreateFileW(path, access, sharing, security, creation, flags, model);
}

BOOL WINAPI watch_write(HANDLE file, LPCVOID bytes, DWORD size, LPDWORD written,
                        LPOVERLAPPED place) noexcept {
  return fails_now() ? FALSE : __real___imp_WriteFile(file, bytes, size, written, place);
}

BOOL WINAPI watch_sync(HANDLE file) noexcept {
  if (fails_now()) return FALSE;
  return skips_syncs ? TRUE : __real___imp_FlushFileBuffers(file);
}

BOOL WINAPI watch_rename(LPCWSTR from, LPCWSTR to, DWORD flags) noexcept {
  if (fails_now() || __real___imp_MoveFileExW(from, to, flags) == FALSE) return FALSE;
  if (after_rename) after_rename();
  return TRUE;
}

}  // namespace

std::error_code disk_full() { return windows_error(ERROR_DISK_FULL); }

}  // namespace morris::test

extern "C" {
decltype(&CreateFileW) __wrap___imp_CreateFileW = morris::test::watch_open;
decltype(&WriteFile) __wrap___imp_WriteFile = morris::test::watch_write;
decltype(&FlushFileBuffers) __wrap___imp_FlushFileBuffers = morris::test::watch_sync;
decltype(&MoveFileExW) __wrap___imp_MoveFileExW = morris::test::watch_rename;
}
