#include "tests/support/scratch.hpp"

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sstream>

#include "platform/paths.hpp"

namespace morris::test {
namespace {

// Unlike std::filesystem::remove_all, this reaches long paths on Windows.
void remove_tree(const std::filesystem::path& path) {
  if (std::error_code ignored; !is_link(path)) {
    for (const std::string& name : names_in(path, ignored)) remove_tree(path / name);
  }
  remove_path(path);
}

}  // namespace

Scratch::Scratch() {
  std::random_device random;
  path_ =
      std::filesystem::temp_directory_path() / fmt::format("morris-test-{:08x}{:08x}", random(), random());
  create_folder(path_);
}

Scratch::~Scratch() { remove_tree(path_); }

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
