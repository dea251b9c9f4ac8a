// The one place where bytes become text.
#include <fmt/format.h>
#include <uniconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <vector>

#include "morris/files.hpp"
#include "morris/text.hpp"

namespace morris {
namespace {

constexpr const char* utf8_or_latin1 = "autodetect_utf8";

std::string convert(std::string_view bytes, const std::string& encoding) {
  std::size_t length = 0;
  // Unless it is asked for offsets, the library passes UTF-8 on unchecked wherever iconv is not GNU's.
  std::vector<std::size_t> offsets(encoding == utf8_or_latin1 ? bytes.size() : 0);
  const std::unique_ptr<std::uint8_t, void (*)(void*)> text(
      u8_conv_from_encoding(encoding.c_str(), iconveh_error, bytes.data(), bytes.size(),
                            offsets.empty() ? nullptr : offsets.data(), nullptr, &length),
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
  std::string text = convert(std::string(bytes) + '\n', utf8_or_latin1);
  text.pop_back();
  if (bytes.find('\0') != std::string_view::npos) refuse_byte(0, "utf-16");
  if (text == bytes) return text;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80 && byte < 0xA0) refuse_byte(byte, "windows-1252");
  }
  return text;
}

}  // namespace

std::string decode(std::string_view bytes, const std::string& encoding) {
  if (!encoding.empty()) return convert(bytes, encoding);
  std::string text;
  while (!bytes.empty()) {
    // ASCII is the same in both encodings. The rest goes a line at a time, since joined files may differ.
    const std::size_t ascii =
        std::ranges::find_if(bytes, [](unsigned char c) { return c == 0 || c >= 0x80; }) - bytes.begin();
    const std::string_view line = bytes.substr(ascii, bytes.find_first_of("\r\n", ascii) - ascii);
    text.append(bytes, 0, ascii) += from_utf8_or_latin1(line);
    bytes.remove_prefix(ascii + line.size());
  }
  return text;
}

}  // namespace morris
