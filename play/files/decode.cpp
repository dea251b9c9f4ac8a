// The one place where bytes become text.
#include <fmt/format.h>
#include <uniconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>

#include "morris/files.hpp"
#include "morris/text.hpp"

namespace morris {
namespace {

std::string convert(std::string_view bytes, const std::string& encoding) {
  std::size_t length = 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> text(
      u8_conv_from_encoding(encoding.c_str(), iconveh_error, bytes.data(), bytes.size(), nullptr, nullptr,
                            &length),
      std::free);
  if (text) return {reinterpret_cast<const char*>(text.get()), length};
  if (errno == ENOMEM) throw std::bad_alloc();
  if (errno == EILSEQ) throw InputError(fmt::format("the text is not in {}", in_quotes(encoding)));
  throw InputError(fmt::format("there is no encoding {}; `iconv -l` lists them", in_quotes(encoding)));
}

[[noreturn]] void refuse_byte(unsigned char byte, const char* likely_encoding) {
  throw ReadError(fmt::format("the text has the byte {:#04x}, so it is in neither UTF-8 nor Latin-1", byte),
                  Advice{"encoding", likely_encoding});
}

/// Any bytes pass for Latin-1, but no text has a NUL or one of Latin-1's control characters, 0x80 to 0x9f.
std::string from_utf8_or_latin1(std::string_view bytes) {
  // Without a line break after it, a last letter of Latin-1 is dropped as unfinished UTF-8.
  std::string text = convert(std::string(bytes) + '\n', "autodetect_utf8");
  text.pop_back();
  if (bytes.find('\0') != std::string_view::npos) refuse_byte(0, "utf-16");
  if (text == bytes) return text;
  const auto* control = std::ranges::find_if(bytes, [](unsigned char c) { return c >= 0x80 && c < 0xA0; });
  if (control != bytes.end()) refuse_byte(*control, "windows-1252");
  return text;
}

}  // namespace

std::string decode(std::string_view bytes, const std::string& encoding) {
  if (!encoding.empty()) return convert(bytes, encoding);
  std::string text;
  while (!bytes.empty()) {
    // Files joined end to end may differ, so a piece ends with its first line that is not all ASCII.
    const auto ascii = std::ranges::find_if(bytes, [](unsigned char c) { return c >= 0x80; }) - bytes.begin();
    const std::string_view piece = bytes.substr(0, bytes.find_first_of("\r\n", ascii));
    text += from_utf8_or_latin1(piece);
    bytes.remove_prefix(piece.size());
  }
  return text;
}

}  // namespace morris
