#include "platform/program/console.hpp"

#include <cerrno>

#include "platform/windows/win32.hpp"

namespace morris {
namespace {

/// The console behind a standard stream, or null.
HANDLE console_of(std::FILE* stream) {
  const auto find = [](DWORD which) -> HANDLE {
    DWORD mode = 0;
    return ::GetConsoleMode(::GetStdHandle(which), &mode) != 0 ? ::GetStdHandle(which) : nullptr;
  };
  static HANDLE input = find(STD_INPUT_HANDLE);
  static HANDLE output = find(STD_OUTPUT_HANDLE);
  static HANDLE messages = find(STD_ERROR_HANDLE);
  return stream == stdin ? input : stream == stdout ? output : messages;
}

/// The C library reports a pipe without a reader as an invalid argument.
std::error_code failure_of_stream() { return {errno == EINVAL ? EPIPE : errno, std::generic_category()}; }

}  // namespace

bool is_terminal(std::FILE* stream) { return console_of(stream) != nullptr; }

// A console takes bytes only in its code page. Changing that would outlast a program that is killed, so the
// console is given UTF-16.
std::error_code write_to(std::FILE* stream, std::string_view bytes) {
  if (bytes.empty()) return {};
  HANDLE console = console_of(stream);
  if (console == nullptr)
    return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() ? std::error_code()
                                                                              : failure_of_stream();
  const std::wstring text = to_utf16(bytes);
  for (std::size_t done = 0; done < text.size();) {
    DWORD written = 0;
    if (::WriteConsoleW(console, &text[done], static_cast<DWORD>(text.size() - done), &written, nullptr) == 0)
      return last_error();
    done += written;
  }
  return {};
}

std::error_code flush(std::FILE* stream) {
  return std::fflush(stream) == 0 ? std::error_code() : failure_of_stream();
}

}  // namespace morris
