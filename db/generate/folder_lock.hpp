// The sole right to write in a game's folder.
#pragma once

#include "platform/file.hpp"

namespace morris {

/// The system holds the lock for as long as the process lives, so a dead process holds nothing. Readers need
/// no lock.
class FolderLock {
 public:
  /// Creates the folder, and clears the drafts that an interrupted writer left. Throws SystemError, naming
  /// the host and the process, if another holds the lock.
  explicit FolderLock(const std::filesystem::path& folder);

 private:
  File file_;
};

}  // namespace morris
