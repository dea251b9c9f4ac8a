#include "platform/handle.hpp"

#include <cerrno>

#include "platform/posix/descriptor.hpp"

namespace morris {

void Handle::close() const { ::close(descriptor_of(*this)); }

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace morris
