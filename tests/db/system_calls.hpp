// The linker sends this program's opens, writes, syncs and renames through here.
#pragma once

#include <atomic>
#include <functional>
#include <system_error>

namespace morris::test {

/// A countdown of writes, syncs and renames. The one that finds it at 0 fails, as on a full disk.
inline std::atomic<int> calls_until_failure = -1;
std::error_code disk_full();
/// Whether syncs are passed over, for a test that makes thousands.
inline std::atomic<bool> skips_syncs = false;
inline std::atomic<int> files_opened = 0;
/// Called after each rename, which is when the folder is as a kill might leave it.
inline std::function<void()> after_rename;

}  // namespace morris::test
