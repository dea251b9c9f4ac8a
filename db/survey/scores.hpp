// Orders a game's endings by what its tables count.
#pragma once

#include <functional>

#include "db/format/archive.hpp"

namespace morris {

using OpenFile = std::function<std::unique_ptr<TableFile>(const FileId&)>;

/// The game's reference order, or else the one by score, for which `open` must give the values of every
/// subspace with empty hands. Only their headers are read.
EndingOrder endings_of(const Archive& archive, const OpenFile& open);

}  // namespace morris
