// What a checker accepts, and what it refuses.
#include <gmock/gmock.h>

#include "tests/proof/checker.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/program.hpp"

namespace morris::test {
namespace {

Result check(const std::string& game, const std::string& certificate) {
  const Scratch scratch;
  write_file(scratch.path() / "certificate", certificate);
  return Process({checker_program(), game, scratch.path() / "certificate"}).wait();
}

MATCHER_P(IsRefusal, cause, "") {
  *result_listener << "status " << arg.status << ": " << arg.out << arg.err;
  return arg.status == 1 && arg.out.empty() && arg.err.find("NOT PROVED: ") != std::string::npos &&
         arg.err.find(cause) != std::string::npos;
}

class Checker : public testing::TestWithParam<const char*> {
 protected:
  [[nodiscard]] Result check_listing(const std::set<Sides>& positions) const {
    return check(game.name(), certificate_listing(game.definition(), positions));
  }

  Game game = Game::built_in(GetParam());
  std::string certificate = certificate_of(game.name());
  std::set<Sides> listed = positions_in(game.definition(), certificate);
};

TEST_P(Checker, AcceptsTheCertificate) {
  const Result result = check(game.name(), certificate);
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.out, fmt::format("PROVED: {} is a draw, by {} positions.\n", game.name(), listed.size()));
}

TEST_P(Checker, RefusesWithoutTheStartOrTheFirstMove) {
  std::set<Sides> positions = listed;
  positions.erase(start_sides(game.definition()));
  EXPECT_THAT(check_listing(positions), IsRefusal("the start is not listed"));
  positions = listed;
  std::erase_if(positions, [](const Sides& sides) { return sides.mover == 0 && sides.other != 0; });
  EXPECT_THAT(check_listing(positions), IsRefusal("no first move"));
}

TEST_P(Checker, RefusesALostPosition) {
  // The quickest and the slowest win for the side to move, of those with the most pieces.
  const int pieces = game.definition().rules.pieces;
  std::map<int, Sides> by_plies;
  opened(game.name()).walk({pieces, pieces, 0, 0}, [&](const Position& position, const Value& value) {
    if (value.outcome == Outcome::win) by_plies.try_emplace(*value.plies, position.sides());
    return by_plies.size() < 12;
  });
  ASSERT_GT(by_plies.size(), 1);
  for (const Sides& lost : {by_plies.begin()->second, by_plies.rbegin()->second}) {
    std::set<Sides> positions = listed;
    positions.insert(least_image(game.definition(), lost));
    EXPECT_THAT(check_listing(positions), IsRefusal("has no listed reply"));
  }
}

INSTANTIATE_TEST_SUITE_P(Proof, Checker,
                         testing::Values("nine-holes", "five-mens-morris", "six-mens-morris"));

TEST(CheckerVerdict, RefusesExactlyWhenANeededPositionIsRemoved) {
  const Game game = Game::built_in("nine-holes");
  const std::set<Sides> listed = positions_in(game.definition(), certificate_of(game.name()));
  std::size_t needed = 0;
  for (const Sides& removed : listed) {
    std::set<Sides> positions = listed;
    positions.erase(removed);
    const bool proves = proves_draw(game.definition(), positions);
    EXPECT_EQ(check(game.name(), certificate_listing(game.definition(), positions)).status, proves ? 0 : 1);
    needed += proves ? 0 : 1;
  }
  EXPECT_GT(needed, listed.size() / 2);
}

TEST(CheckerVerdict, RefusesAnotherGamesPositions) {
  const Game five = Game::built_in("five-mens-morris");
  const Game six = Game::built_in("six-mens-morris");
  const std::string certificate = certificate_of(five.name());
  for (const char* other : {"six-mens-morris", "nine-mens-morris", "nine-holes"})
    EXPECT_THAT(check(other, certificate), IsRefusal("not a certificate"));
  EXPECT_THAT(check("achi", certificate), IsRefusal("the game must be"));

  // The same board, under the other game's name, and then with its start and a first move too.
  std::set<Sides> positions = positions_in(five.definition(), certificate);
  EXPECT_THAT(check(six.name(), certificate_listing(six.definition(), positions)), IsRefusal("the start"));
  positions.insert({start_sides(six.definition()), {0, 1, 6, 5}});
  EXPECT_THAT(check(six.name(), certificate_listing(six.definition(), positions)),
              IsRefusal("no listed reply"));
}

TEST(CheckerVerdict, RefusesACutOrGarbledFile) {
  const std::string certificate = certificate_of("nine-holes");
  std::mt19937 random(1);
  for (std::size_t offset = 0; offset < certificate.size(); offset += 1 + random() % 5) {
    EXPECT_THAT(check("nine-holes", certificate.substr(0, offset)), IsRefusal("")) << "cut at " << offset;
    std::string garbled = certificate;
    garbled[offset] = static_cast<char>(garbled[offset] ^ 1 << random() % 8);
    EXPECT_THAT(check("nine-holes", garbled), IsRefusal("")) << "garbled at " << offset;
  }
  EXPECT_THAT(check("nine-holes", certificate.substr(0, certificate.size() - 1)), IsRefusal("cut short"));
  EXPECT_THAT(check("nine-holes", certificate + '\1'), IsRefusal("after its end"));
  EXPECT_THAT(Process({checker_program(), "nine-holes", "no such file"}).wait(), IsRefusal("file"));
}

TEST(CheckerVerdict, RefusesAFalseSymmetry) {
  // Every point goes to one, or two neighbours change places.
  const std::string certificate = certificate_of("nine-holes");
  const std::size_t identity = certificate.find('\n') + 2;
  for (const std::string& images : {std::string(9, '\0'), std::string("\1\0\2\3\4\5\6\7\10", 9)})
    EXPECT_THAT(check("nine-holes", std::string(certificate).replace(identity, 9, images)),
                IsRefusal("symmetr"));
}

TEST(CheckerVerdict, AcceptsTheSampleOfFormat1) {
  const std::string sample = read_file(MORRIS_SOURCE_DIR "/data/certificate-1/nine-holes.certificate");
  EXPECT_EQ(check("nine-holes", sample).status, 0);
}

}  // namespace
}  // namespace morris::test
