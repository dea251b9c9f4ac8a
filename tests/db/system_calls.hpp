// The linker sends this program's opens, writes, syncs and renames through here.
#pragma once

#include <atomic>
#include <functional>

namespace morris::test {

/// A countdown of writes, syncs and renames. The one that finds it at 0 fails, as on a full disk.
extern std::atomic<int> calls_until_failure;
/// Whether syncs are passed over, for a test that makes thousands.
extern std::atomic<bool> skips_syncs;
extern std::atomic<int> files_opened;
/// Called after each rename, which is when the folder is as a kill might leave it.
extern std::function<void()> after_rename;

}  // namespace morris::test
