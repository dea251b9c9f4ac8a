#include "tests/support/scratch.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "platform/file.hpp"

namespace morris::test {

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "morris-test-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw_system_error("create", pattern);
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw_system_error("open", path);
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  std::filesystem::create_directories(path.parent_path());
  if (!(std::ofstream(path, std::ios::binary) << content << std::flush)) throw_system_error("write", path);
}

}  // namespace morris::test
