// The one place where bytes become text. ICU both recognises the encoding and converts it.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace morris {

/// Gives UTF-8 for UTF-16, with or without a byte order mark, and for UTF-8 and Windows-1252, which includes
/// Latin-1.
class Decoder {
 public:
  /// The beginning of a stream shows its encoding, given these many bytes or a whole line.
  static constexpr std::size_t bytes_to_recognise = 4;

  explicit Decoder(std::string_view beginning);

  /// The stream may be cut anywhere. `last` says that no more follows.
  std::string operator()(std::string_view bytes, bool last);

 private:
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
};

/// A whole file, or an argument.
std::string decode(std::string_view bytes);

}  // namespace morris
