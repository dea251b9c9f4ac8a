#include "loading/decoder.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <span>
#include <utility>

#include "morris/errors.hpp"

namespace morris {
namespace {

void check(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw SystemError(std::string("cannot decode text: ") + u_errorName(status));
}

/// ICU's guesses among the encodings of single bytes go by language, which a list of moves has none of. So
/// only its word on UTF-16 is taken. It gives 10 where it has no evidence.
const char* encoding_of(std::string_view beginning) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UCharsetDetector, void (*)(UCharsetDetector*)> detector(ucsdet_open(&status),
                                                                                ucsdet_close);
  ucsdet_setText(detector.get(), beginning.data(), std::min<std::size_t>(beginning.size(), 32), &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.get(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    const char* name = ucsdet_getName(match, &status);
    if (std::string_view(name).starts_with("UTF-16") && ucsdet_getConfidence(match, &status) > 10)
      return name;
  }
  return "UTF-8";
}

/// ICU calls this at a byte that is not UTF-8. It takes the rest of that line for Windows-1252.
void as_windows_1252(const void* /*context*/, UConverterToUnicodeArgs* stream, const char* bytes,
                     std::int32_t length, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  const char* end = std::find(stream->source, stream->sourceLimit, '\n');
  const std::string line = std::string(bytes, length).append(std::exchange(stream->source, end), end);
  *status = U_ZERO_ERROR;
  const std::unique_ptr<UConverter, void (*)(UConverter*)> windows(ucnv_open("windows-1252", status),
                                                                   ucnv_close);
  std::u16string units(line.size() + 1, 0);
  length = ucnv_toUChars(windows.get(), units.data(), units.size(), line.data(), line.size(), status);
  ucnv_cbToUWriteUChars(stream, units.data(), length, 0, status);
}

}  // namespace

Decoder::Decoder(std::string_view beginning) : converter_(nullptr, ucnv_close) {
  const std::string_view encoding = encoding_of(beginning);
  UErrorCode status = U_ZERO_ERROR;
  converter_.reset(ucnv_open(encoding.data(), &status));
  if (encoding == "UTF-8")
    ucnv_setToUCallBack(converter_.get(), as_windows_1252, nullptr, nullptr, nullptr, &status);
  check(status);
}

std::string Decoder::operator()(std::string_view bytes, bool last) {
  // A few bytes of a character may be left from the call before.
  std::u16string units(bytes.size() + 4, 0);
  char16_t* end = units.data();
  const char* source = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &end, end + units.size(), &source, source + bytes.size(), nullptr,
                 last ? 1 : 0, &status);
  std::string text(3 * units.size(), 0);
  std::int32_t length = 0;
  u_strToUTF8WithSub(text.data(), text.size(), &length, units.data(), end - units.data(), 0xFFFD, nullptr,
                     &status);
  check(status);
  text.resize(length);
  return text;
}

std::string decode(std::string_view bytes) { return Decoder(bytes)(bytes, true); }

}  // namespace morris
