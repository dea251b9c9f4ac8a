#include "platform/program/program.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "platform/windows/win32.hpp"
// These headers need windows.h before them.
#include <objbase.h>
#include <shellapi.h>
#include <shlwapi.h>

namespace morris {
namespace {

/// Ends the process as a signal would. The system's own way first runs the libraries' exit code, which may
/// wait for a lock that a stopped thread held.
BOOL WINAPI end_at_once(DWORD /*event*/) { return ::TerminateProcess(::GetCurrentProcess(), CONTROL_C_EXIT); }

}  // namespace

// `argv` is in the user's code page, which has no place for most of Unicode.
std::vector<std::string> start_program(int /*argc*/, const char* const* /*argv*/) {
  // A program in the folder for downloads must not load a library that happens to lie beside it.
  ::SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_SYSTEM32);
  ::SetConsoleCtrlHandler(end_at_once, TRUE);
  for (std::FILE* stream : {stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);
  static_cast<void>(std::setvbuf(stderr, nullptr, _IONBF, 0));

  int count = 0;
  const std::unique_ptr<void, decltype(&::LocalFree)> words(
      static_cast<void*>(::CommandLineToArgvW(::GetCommandLineW(), &count)), ::LocalFree);
  // The name that was typed may be one by which only cmd finds the program, and PowerShell does not.
  std::vector<std::string> arguments = {to_utf8(
      text_from([](wchar_t* text, DWORD size) { return ::GetModuleFileNameW(nullptr, text, size); }))};
  for (int i = 1; i < count; ++i) arguments.push_back(to_utf8(static_cast<wchar_t**>(words.get())[i]));
  return arguments;
}

// A program that another has started with pipes, as an engine, may be alone in a console too.
bool has_own_window() {
  std::array<DWORD, 2> processes{};
  DWORD mode = 0;
  return ::GetConsoleProcessList(processes.data(), processes.size()) == 1 &&
         ::GetConsoleMode(::GetStdHandle(STD_INPUT_HANDLE), &mode) != 0;
}

bool open_in_browser(const std::string& url) {
  // The shell may hand the page to an extension, which needs COM.
  ::CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
  const std::wstring page = to_utf16(url);
  SHELLEXECUTEINFOW request{.cbSize = sizeof request,
                            .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                            .lpFile = page.c_str(),
                            .nShow = SW_SHOWNORMAL};
  return ::ShellExecuteExW(&request) != 0;
}

Shell users_shell() { return Shell::powershell; }

std::vector<std::string> files_named_by(const std::string& argument) {
  const std::filesystem::path pattern = argument;
  if (pattern.filename().native().find_first_of(L"*?") == std::wstring::npos) return {argument};
  const std::filesystem::path folder = pattern.parent_path();
  std::vector<std::string> files;
  std::error_code ignored;
  for (const std::string& name : names_in(folder.empty() ? "." : folder, ignored)) {
    if (::PathMatchSpecW(to_utf16(name).c_str(), pattern.filename().c_str()) != 0)
      files.push_back((folder / name).string());
  }
  std::ranges::sort(files);
  return files.empty() ? std::vector{argument} : files;
}

}  // namespace morris
