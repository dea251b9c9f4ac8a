// Reads sizes as people write them.
#pragma once

#include <cstdint>
#include <string_view>

namespace morris {

/// "4G" and "4GiB" count in powers of 1,024, as other tools do, and "4GB" in powers of 1,000. Throws
/// InputError, naming `option`.
std::uint64_t parse_size(std::string_view option, std::string_view text);

}  // namespace morris
