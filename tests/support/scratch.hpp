// Temporary folders and files for tests.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace morris::test {

/// A new folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
/// Writes a file, and makes the folders above it.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace morris::test
