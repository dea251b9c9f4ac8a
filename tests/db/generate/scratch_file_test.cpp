#include "db/generate/scratch_file.hpp"

#include <gmock/gmock.h>

#include "morris/errors.hpp"
#include "tests/db/system_calls.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

class AScratchFile : public testing::Test {
 protected:
  std::string read(const Extent& extent) {
    std::string text(extent.size, ' ');
    file.read(extent, reinterpret_cast<std::byte*>(text.data()));
    return text;
  }
  Extent append(std::string_view text) { return file.append(std::as_bytes(std::span(text))); }

  Scratch folder;
  std::future<void> closing;
  ScratchFile file{folder.path(), closing};
};

TEST_F(AScratchFile, GivesBackWhatWasAppendedAndHasNoName) {
  const Extent first = append("first");
  const Extent second = append("the second");
  EXPECT_EQ(read(second), "the second");
  EXPECT_EQ(read(first), "first");
  // On some disks, Windows lists a removed file until it is closed. Files.OutliveTheirNames tests that it
  // goes.
#ifndef _WIN32
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
#endif
}

TEST_F(AScratchFile, RefusesOtherBytes) {
  Extent extent = append("one");
  extent.offset = append("two").offset;
  EXPECT_THROW(read(extent), SystemError);
}

TEST_F(AScratchFile, NamesItsFolderWhenTheDiskIsFull) {
  calls_until_failure = 0;
  EXPECT_THAT([&] { append("one"); },
              testing::ThrowsMessage<SystemError>(testing::HasSubstr(folder.path().string())));
  calls_until_failure = -1;
}

}  // namespace
}  // namespace morris::test
