#include <gmock/gmock.h>

#include "morris/solve.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/databases.hpp"

namespace morris::test {
namespace {

TEST(Certify, ListsAClosedSetOfLeastImages) {
  for (const char* name : {"nine-holes", "five-mens-morris"}) {
    const Game game = Game::built_in(name);
    const std::string certificate = certificate_of(name);
    const std::set<Sides> listed = positions_in(game.definition(), certificate);
    EXPECT_TRUE(proves_draw(game.definition(), listed));
    EXPECT_EQ(certificate_listing(game.definition(), listed), certificate);
  }
}

// The manual gives the hash of Nine Men's Morris's certificate. Whatever changes these changes that too.
TEST(Certify, GivesTheSameBytesOnAnyThreadsAndFromAPack) {
  const std::string certificate = certificate_of("five-mens-morris", {.threads = 1});
  EXPECT_EQ(checksum(Bytes(reinterpret_cast<const std::uint8_t*>(certificate.data()), certificate.size())),
            10170488662126777924U);
  EXPECT_EQ(certificate_of("five-mens-morris", {.threads = 3}), certificate);

  const Scratch scratch;
  const Database packed(Game::built_in("five-mens-morris"), scratch.path() / "packed");
  pack(opened("five-mens-morris"), packed, {.depths = Depths::moving});
  EXPECT_EQ(certify(packed, scratch.path() / "file").bytes, certificate.size());
  EXPECT_EQ(read_file(scratch.path() / "file"), certificate);
}

TEST(Certify, ReplacesOnlyACertificateAndOnlyByAWholeOne) {
  const Scratch scratch;
  const Database database = opened("nine-holes");
  const std::filesystem::path file = scratch.path() / "file";
  write_file(file, "my notes");
  EXPECT_THROW(certify(database, file), InputError);
  EXPECT_THROW(certify(database, scratch.path()), InputError);
  EXPECT_EQ(read_file(file), "my notes");

  const std::string old = "morris certificate 1 " + std::string(1000, 'x');
  write_file(file, old);
  EXPECT_THROW(certify(database, file, {.should_cancel = [] { return true; }}), Cancelled);
  EXPECT_EQ(read_file(file), old);
  EXPECT_FALSE(exists(scratch.path() / "file.partial"));

  // A draft that a killed run has left may be longer than the new one.
  write_file(scratch.path() / "file.partial", old);
  std::vector<double> shares;
  certify(database, file, {.progress = [&](double share, std::string_view) { shares.push_back(share); }});
  EXPECT_EQ(read_file(file), certificate_of("nine-holes"));
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_THAT(shares.back(), testing::AllOf(testing::Gt(0.5), testing::Le(1)));
}

TEST(Certify, StopsAtADamagedTable) {
  const Scratch scratch;
  copy_database(solved_database("five-mens-morris"), scratch.path() / "db");
  const Database database(Game::built_in("five-mens-morris"), scratch.path() / "db");
  damage(database.folder() / "5-5-0-0.losses");
  EXPECT_THROW(certify(database, scratch.path() / "file"), DamagedTable);
  EXPECT_FALSE(exists(scratch.path() / "file"));
}

}  // namespace
}  // namespace morris::test
