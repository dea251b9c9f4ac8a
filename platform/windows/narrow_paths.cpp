// Makes std::filesystem::path take a narrow string for UTF-8, as its `string()` gives one.
//
// GCC's library for MinGW widens such a string by the C locale, as if it were Latin-1, and no locale of that
// C library is UTF-8. The conversion is implicit, so a call that avoided it would sooner or later be
// forgotten. Instead the linker sends the conversion here: see the option --wrap in cmake/System.cmake.
#include <algorithm>
#include <locale>

#include "platform/windows/win32.hpp"

/// Stands in for std::codecvt<wchar_t, char, std::mbstate_t>::do_in, and converts all of the text or none.
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*codecvt*/, std::mbstate_t& /*state*/, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, const wchar_t* to_end, wchar_t*& to_next) {
  const std::wstring wide = morris::to_utf16({from, from_end});
  const bool fits = std::ssize(wide) <= to_end - to;
  from_next = fits ? from_end : from;
  to_next = fits ? std::ranges::copy(wide, to).out : to;
  return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}
