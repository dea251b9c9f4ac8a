// This process, and the user who runs it.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>

namespace morris {

/// The value of a variable of the environment, in UTF-8 on Windows. Empty if it is not set.
std::string environment(const char* name);

/// Where morris keeps its files for this user, unless told otherwise.
struct UserFolders {
  /// The variable of the environment from which the folders come. They are empty if it is not set.
  const char* variable;
  std::filesystem::path data;
  std::filesystem::path cache;
  /// How to write `data` for any user.
  const char* data_pattern;
};

UserFolders user_folders();

std::int64_t process_id();
std::string host_name();

/// Has the functions called by a thread that forks: before it does, and afterwards in each process. Any may
/// be null. Returns a value only so that a static's initialiser can call it.
bool call_around_forks(void (*before)(), void (*in_parent)(), void (*in_child)()) noexcept;

/// A clock that runs while this thread has a processor. Where the system has none that is fine enough, it
/// always runs.
std::chrono::nanoseconds time_running();

}  // namespace morris
