// A table file on this machine, as a source of bytes.
#pragma once

#include "db/format/table_file.hpp"

namespace morris {

/// Null if there is no such file. The source takes its descriptor from the process's pool, and opens the file
/// again by name when it has had to give that up. `keep_open` is for a file that is about to be renamed.
std::unique_ptr<ByteSource> open_file_source(const std::filesystem::path& path, bool keep_open = false);

/// Opens a table of any game, without holding it to its name. Null if there is no such file.
std::unique_ptr<TableFile> open_table_file(const std::filesystem::path& path, bool keep_open = false);

}  // namespace morris
