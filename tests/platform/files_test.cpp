// What the library needs of a file system, which each system has to be asked for in its own way.
#include <gmock/gmock.h>

#include "morris/errors.hpp"
#include "platform/file.hpp"
#include "platform/process.hpp"
#include "platform/resources.hpp"
#include "platform/stream.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;

File file_with(const fs::path& path, std::string_view text) {
  File file = File::create(path);
  file.write(0, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
  return file;
}

std::string text_in(const File& file, std::uint64_t offset = 0) {
  std::array<std::uint8_t, 64> bytes{};
  return {bytes.data(), bytes.data() + file.read(offset, bytes)};
}

std::vector<std::string> listing(const fs::path& folder) {
  std::error_code error;
  std::vector<std::string> names = names_in(folder, error);
  EXPECT_FALSE(error) << error.message();
  return names;
}

TEST(Files, MayHaveLongNamesInAnyScript) {
  const Scratch scratch;
  fs::path folder = scratch.path();
  for (int depth = 0; depth < 12; ++depth)
    folder /= "九子棋 tables of the mill game \U0001F3B2 " + std::to_string(depth);
  const fs::path path = folder / "mühle.txt";
  EXPECT_FALSE(File::open(path));
  EXPECT_THAT(listing(folder), IsEmpty());
  EXPECT_EQ(nearest_existing(path), scratch.path());
  EXPECT_LT(available_disk(folder), no_limit);

  create_folder(folder);
  file_with(folder / "draft", "text").sync();
  replace_file(folder / "draft", path);
  sync_folder(folder);
  EXPECT_THAT(listing(folder), ElementsAre("mühle.txt"));
  EXPECT_EQ(kind_of(folder), PathKind::folder);
  EXPECT_EQ(kind_of(path), PathKind::file);
  EXPECT_EQ(stamp_of(path).size, 4);
  EXPECT_EQ(Stream(path).read(100), "text");
  EXPECT_TRUE(is_same_file(path, folder / "." / "mühle.txt"));
  EXPECT_FALSE(is_same_file(path, folder));
  EXPECT_EQ(resolved(folder / "missing" / ".." / "new"), resolved(folder) / "new");
  EXPECT_FALSE(remove_path(folder)) << "a folder that is not empty";
  EXPECT_TRUE(remove_path(path));
  EXPECT_TRUE(remove_path(path)) << "a file that is not there";
  EXPECT_EQ(kind_of(path), PathKind::missing);
}

TEST(Files, AreReplacedWhileTheyAreRead) {
  const Scratch scratch;
  const fs::path path = scratch.path() / "table";
  file_with(path, "first");
  {
    const File first = *File::open(path);
    const File draft = file_with(scratch.path() / "draft", "second");
    replace_file(draft.path(), path);
    const File second = *File::open(path);
    file_with(scratch.path() / "draft", "third");
    replace_file(scratch.path() / "draft", path);
    EXPECT_EQ(text_in(first), "first");
    EXPECT_EQ(text_in(second), "second");
    EXPECT_EQ(text_in(*File::open(path)), "third");
    EXPECT_NE(stamp_of(path), first.stamp());
  }
  EXPECT_THAT(listing(scratch.path()), ElementsAre("table"));
}

TEST(Files, OutliveTheirNames) {
  const Scratch scratch;
  {
    const File file = file_with(scratch.path() / "scratch", "kept");
    EXPECT_TRUE(remove_path(file.path()));
    EXPECT_EQ(text_in(file), "kept");
  }
  EXPECT_THAT(listing(scratch.path()), IsEmpty());
}

TEST(Files, ReachBeyondFourGigabytes) {
  const Scratch scratch;
  const File file = file_with(scratch.path() / "large", "near");
  constexpr std::uint64_t far_away = std::uint64_t{1} << 32;
  file.write(far_away, std::array<std::uint8_t, 3>{'f', 'a', 'r'});
  EXPECT_EQ(file.size(), far_away + 3);
  EXPECT_EQ(text_in(file, far_away), "far");
  EXPECT_EQ(text_in(file, far_away + 100), "");
  file.resize(4);
  EXPECT_EQ(text_in(file), "near");
}

TEST(Files, HaveALockThatOneHoldsAndThatLetsAllRead) {
  const Scratch scratch;
  const File other = File::create(scratch.path() / "lock");
  {
    const File holder = file_with(other.path(), "holder");
    EXPECT_TRUE(holder.try_lock());
    EXPECT_FALSE(other.try_lock());
    EXPECT_EQ(text_in(other), "holder");
  }
  EXPECT_TRUE(other.try_lock());
}

TEST(Files, NameThemselvesInErrors) {
  const Scratch scratch;
  const fs::path path = file_with(scratch.path() / "棋", "taken").path();
  const auto is_named =
      testing::ThrowsMessage<SystemError>(testing::HasSubstr("cannot create " + path.string()));
  EXPECT_THAT([&] { File::create_new(path); }, is_named);
  EXPECT_THAT([&] { create_folder(path); }, is_named);
  EXPECT_EQ(text_in(*File::open(path)), "taken");
  EXPECT_FALSE(File::open(path / "beneath"));
  EXPECT_FALSE(File::open(null_device() / "beneath"));
}

TEST(Streams, PassBytesUnchangedAndCanGoBack) {
  const Scratch scratch;
  const std::string bytes = "a\r\n\x1a\xff\n";
  const Stream stream(file_with(scratch.path() / "bytes", bytes).path());
  EXPECT_TRUE(stream.is_regular_file());
  EXPECT_FALSE(stream.may_wait());
  EXPECT_EQ(stream.read(100), bytes);
  EXPECT_EQ(stream.read(100), "");
  stream.unread(2);
  EXPECT_EQ(stream.read(100), "\xff\n");
  EXPECT_THROW(Stream{scratch.path()}, std::system_error);
}

TEST(Environment, IsInUtf8AndOfAnyLength) {
  const std::string value = std::string(1000, 'x') + "九子棋";
  set_variable("MORRIS_TRIAL", value);
  EXPECT_EQ(environment("MORRIS_TRIAL"), value);
  set_variable("MORRIS_TRIAL", "");
  EXPECT_EQ(environment("MORRIS_TRIAL"), "");
}

}  // namespace
}  // namespace morris::test
