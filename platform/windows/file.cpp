#include "platform/file.hpp"

#include <algorithm>

#include "platform/process.hpp"
#include "platform/windows/win32.hpp"

// ReadFile takes an offset only with a request that a completion port could be told of, which costs Wine a
// round trip to its server for every block. This is the call beneath it, which only the headers for drivers
// declare.
extern "C" NTSTATUS NTAPI NtReadFile(HANDLE file, HANDLE event, PIO_APC_ROUTINE routine, PVOID context,
                                     PIO_STATUS_BLOCK result, PVOID bytes, ULONG size, PLARGE_INTEGER offset,
                                     PULONG key);

namespace morris {
namespace {

/// A lock of Windows bars others from the bytes that it covers, so it covers one that no file reaches.
constexpr std::uint64_t locked_byte = std::uint64_t{1} << 62;

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

/// As many of the bytes as one call is sure to take, even over a network.
DWORD for_one_call(std::size_t bytes) { return static_cast<DWORD>(std::min(bytes, std::size_t{16} << 20)); }

Handle open_to_write(const std::filesystem::path& path, DWORD creation) {
  Handle handle = open_shared(path, GENERIC_READ | GENERIC_WRITE, creation);
  if (!handle.is_open()) throw_system_error("create", path);
  return handle;
}

}  // namespace

std::optional<File> File::open(const std::filesystem::path& path) {
  Handle handle = open_shared(path, GENERIC_READ);
  if (handle.is_open()) return File(std::move(handle), path);
  if (is_not_found(::GetLastError())) return std::nullopt;
  throw_system_error("open", path);
}

File File::create(const std::filesystem::path& path) { return {open_to_write(path, OPEN_ALWAYS), path}; }

File File::create_new(const std::filesystem::path& path) { return {open_to_write(path, CREATE_NEW), path}; }

// Windows takes its time to lift the locks of a file that is closed.
File::~File() {
  OVERLAPPED place = at_offset(locked_byte);
  if (locker_ != 0) ::UnlockFileEx(native(handle_), 0, 1, 0, &place);
}

FileStamp File::stamp() const {
  const std::optional<FileStamp> stamp = stamp_from(handle_);
  if (!stamp) throw_system_error("examine", path_);
  return *stamp;
}

std::size_t File::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    LARGE_INTEGER place{.QuadPart = static_cast<LONGLONG>(offset + done)};
    IO_STATUS_BLOCK result{};
    const NTSTATUS status = ::NtReadFile(native(handle_), nullptr, nullptr, nullptr, &result, &bytes[done],
                                         for_one_call(bytes.size() - done), &place, nullptr);
    if (status < 0 && ::RtlNtStatusToDosError(status) != ERROR_HANDLE_EOF)
      throw_system_error("read", path_, windows_error(::RtlNtStatusToDosError(status)));
    if (status < 0 || result.Information == 0) break;
    done += result.Information;
  }
  return done;
}

void File::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    OVERLAPPED place = at_offset(offset + done);
    DWORD put = 0;
    if (::WriteFile(native(handle_), &bytes[done], for_one_call(bytes.size() - done), &put, &place) == 0)
      throw_system_error("write", path_);
    done += put;
  }
}

void File::resize(std::uint64_t size) const {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
  if (::SetFileInformationByHandle(native(handle_), FileEndOfFileInfo, &end, sizeof end) == 0)
    throw_system_error("resize", path_);
}

void File::sync() const {
  if (::FlushFileBuffers(native(handle_)) == 0) throw_system_error("sync", path_);
}

bool File::try_lock() const {
  OVERLAPPED place = at_offset(locked_byte);
  if (::LockFileEx(native(handle_), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) !=
      0) {
    locker_ = process_id();
    return true;
  }
  if (::GetLastError() != ERROR_LOCK_VIOLATION) throw_system_error("lock", path_);
  return false;
}

}  // namespace morris
