#include "db/generate/scratch_file.hpp"

#include <gmock/gmock.h>

#include "morris/errors.hpp"
#include "tests/db/system_calls.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

class AScratchFile : public testing::Test {
 protected:
  std::string fetch(const Parked& parked) {
    std::string text(parked.size, ' ');
    file.fetch(parked, reinterpret_cast<std::byte*>(text.data()));
    return text;
  }
  Parked park(std::string_view text) { return file.park(std::as_bytes(std::span(text))); }

  Scratch folder;
  std::future<void> closing;
  ScratchFile file{folder.path(), closing};
};

TEST_F(AScratchFile, GivesBackWhatWasParkedAndHasNoName) {
  const Parked first = park("first");
  const Parked second = park("the second");
  EXPECT_EQ(fetch(second), "the second");
  EXPECT_EQ(fetch(first), "first");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(AScratchFile, RefusesOtherBytes) {
  Parked parked = park("one");
  parked.place = park("two").place;
  EXPECT_THROW(fetch(parked), SystemError);
}

TEST_F(AScratchFile, NamesItsFolderWhenTheDiskIsFull) {
  calls_until_failure = 0;
  EXPECT_THAT([&] { park("one"); },
              testing::ThrowsMessage<SystemError>(testing::HasSubstr(folder.path().string())));
  calls_until_failure = -1;
}

}  // namespace
}  // namespace morris::test
