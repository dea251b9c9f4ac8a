#include "platform/process.hpp"

#include <array>

#include "platform/windows/win32.hpp"

namespace morris {

std::string environment(const char* name) {
  const std::wstring wide = to_utf16(name);
  return to_utf8(text_from(
      [&](wchar_t* text, DWORD size) { return ::GetEnvironmentVariableW(wide.c_str(), text, size); }));
}

// The other folder for data roams with its user from machine to machine, which gigabytes should not.
UserFolders user_folders() {
  const std::filesystem::path local = environment("LOCALAPPDATA");
  return {.variable = "LOCALAPPDATA",
          .data = local.empty() ? "" : local / "morris" / "tables",
          .cache = local.empty() ? "" : local / "morris" / "cache",
          .data_pattern = R"(%LOCALAPPDATA%\morris\tables)"};
}

std::int64_t process_id() { return ::GetCurrentProcessId(); }

std::string host_name() {
  std::array<wchar_t, MAX_COMPUTERNAME_LENGTH + 1> host{};
  DWORD size = host.size();
  ::GetComputerNameW(host.data(), &size);
  return to_utf8(host.data());
}

bool call_around_forks(void (* /*before*/)(), void (* /*in_parent*/)(), void (* /*in_child*/)()) noexcept {
  return true;
}

// A thread's own clock ticks only 64 times a second.
std::chrono::nanoseconds time_running() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace morris
