// Tables at a URL, on hosts good and bad.
#include <gmock/gmock.h>

#include "db/probe/prober.hpp"
#include "db/remote/page_cache.hpp"
#include "db/remote/publication.hpp"
#include "morris/analysis.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/stats.hpp"
#include "morris/verify.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/solved.hpp"
#include "tests/support/web_host.hpp"

namespace morris::test {
namespace {

template <class Fault>
auto fails_with(const std::string& cause) {
  return testing::ThrowsMessage<Fault>(testing::HasSubstr(cause));
}

class Remote : public testing::Test {
 protected:
  Remote() { publish({.for_web = true}); }

  void publish(const PackOptions& options) {
    pack(Database(game, ranked_database(game.name())), Database(game, file), options);
  }

  /// Cuts the file into a site's parts, of four pages each.
  void publish_site() {
    const std::string bytes = read_file(file);
    const BundleHeader header = decode_bundle_header(bytes_of(std::span(bytes)), file);
    write_file(scratch.path() / "site/tables.txt",
               fmt::format("morris-tables 1\r\ngame 1 1 1 1 other\r\ngame {:016x} {:016x} {} 4 five\r\nend",
                           header.fingerprint, header.id, header.pages()));
    for (std::size_t part = 0; 4 * part < header.pages(); ++part) {
      write_file(scratch.path() / fmt::format("site/tables/{:016x}-4/{}.zip", header.id, part),
                 bytes.substr(4 * page_bytes * part, 4 * page_bytes));
    }
  }

  [[nodiscard]] Answer ask(const Database& database) const { return database.query(middle, Detail::tries); }

  /// A seeded game of weak moves, in which all that can be asked is asked of both databases.
  void expect_same_game(const Database& remote, unsigned seed) const {
    const Database local(game, file);
    Match match(game, game.start());
    Random random(seed);
    while (!match.result() && match.moves().size() < 24)
      match.play(choose_move(local, match, Level::easy, random));
    const Record record{match.tree()};
    EXPECT_EQ(to_pgn(game, record, judge(remote, record)), to_pgn(game, record, judge(local, record)));
    for (std::size_t ply = seed % 4; ply < record.moves.size(); ply += 4) {
      const Position& position = record.moves[ply].before;
      Random other = random;
      EXPECT_EQ(choose_move(remote, Match(game, position), Level::perfect, other),
                choose_move(local, Match(game, position), Level::perfect, random));
      EXPECT_EQ(other, random);
      EXPECT_EQ(remote.query(position, Detail::tries), local.query(position, Detail::tries));
    }
  }

  Game game = Game::built_in("five-mens-morris");
  Position middle = parse_position(game, "black=a1,a3,b2,b4,e5 white=c1,e1,d2,d4,c5 turn=black");
  Scratch scratch;
  std::filesystem::path file = scratch.path() / "five.morris";
  WebHost host{scratch.path()};
  std::string url = host.url("five.morris");
};

TEST_F(Remote, GivesTheAnswersOfTheFileWhateverItsOptions) {
  expect_same_game(Database(game, url), 1);
  publish({.for_play = true});
  // With no room for decoded blocks, each attempt has only the replies and the cache of pages.
  expect_same_game(Database(game, url + "?signature=1#part", 0), 2);
  publish({});
  host.behave({.ranges = false});
  expect_same_game(Database(game, url), 3);
  EXPECT_EQ(game_of_tables(url).value().name(), game.name());
}

TEST_F(Remote, ReadsASiteByAnyOfItsAddresses) {
  publish_site();
  expect_same_game(Database(game, host.url("site/index.html#explore?game=achi")), 4);
  host.behave({.ranges = false});
  expect_same_game(Database(game, host.url("site")), 5);
  const Game achi = Game::built_in("achi");
  EXPECT_THAT([&] { return Database(achi, host.url("site/")).probe(achi.start()); },
              fails_with<MissingTable>("no tables for Achi"));
  EXPECT_THAT([&] { return ask(Database(game, host.url("elsewhere"))); },
              fails_with<InputError>("nor a site"));
  write_file(scratch.path() / "site/tables.txt", "morris-tables 1\ngame 1 1 1 1 other\n");
  EXPECT_THAT([&] { return ask(Database(game, host.url("site"))); },
              fails_with<DamagedTable>("end is missing"));
}

TEST_F(Remote, FetchesInFewRoundsAndThenFromTheDisk) {
  const Database remote(game, url);
  Rounds rounds;
  Answer answer;
  int waits = 0;
  for (; !rounds.attempt([&] { answer = ask(remote); }); ++waits) {
    std::vector<Transfer> transfers = rounds.wanted();
    ASSERT_THAT(transfers, testing::Not(testing::IsEmpty()));
    run_transfers(transfers);
    for (Transfer& reply : transfers) rounds.receive(std::move(reply));
  }
  EXPECT_EQ(answer, ask(Database(game, file)));
  EXPECT_LE(waits, 12);
  EXPECT_LT(host.sent, file_size(file));

  host.requests = 0;
  EXPECT_EQ(ask(Database(game, url)), answer);
  EXPECT_EQ(host.requests, 1) << "only the first page is fetched, to see that the file is the same";
  const std::filesystem::path cache = host.caches() / "morris/pages";
  std::filesystem::resize_file(cache, file_size(cache) - 1500);
  EXPECT_EQ(ask(Database(game, url)), answer);
}

TEST_F(Remote, NamesABetterMoveWithoutTriesOnALargeBoard) {
  const Database local = opened("nine-mens-morris", 4);
  const Game& nine = local.game();
  pack(local, Database(nine, scratch.path() / "nine.morris"), {.up_to = 4});
  const Position drawn = parse_position(nine, "black=d1,e3,e4,g4 white=c5,e5,f2 turn=white");
  Record record{GameTree(drawn)};
  record.play(nine, local.query(drawn).moves.back().move);
  const JudgedMove on_disk = judge(local, record).moves.at(0);
  const JudgedMove at_url = judge(Database(nine, host.url("nine.morris")), record).moves.at(0);
  EXPECT_TRUE(at_url.is_mistake());
  EXPECT_EQ(at_url.value, on_disk.value);
  EXPECT_EQ(local.outcome(nine.play(drawn, at_url.best.value())), Outcome::draw);
  EXPECT_TRUE(on_disk.best_try);
  EXPECT_FALSE(at_url.best_try);
}

TEST_F(Remote, IsProvedWithReadsAhead) {
  EXPECT_EQ(verify(Database(game, url), {.full = true}).verdict, Verdict::proved);
  EXPECT_LT(host.sent, 2 * file_size(file));
}

TEST_F(Remote, NamesWhatItsHostDoesWrongAndAnswersOnceThatHasPassed) {
  const Database remote(game, "http://me:secret@" + url.substr(7) + "?key=secret");
  const std::vector<std::pair<WebHost::Manner, std::string>> faults = {
      {{.down = true}, "cannot fetch " + url + ": "},
      {{.silent = true}, "next to nothing for 1 s"},
      {{.status = 403}, "status 403"},
      {{.status = 503}, "status 503"},
      {{.cut_at = 700}, "the reply broke off"}};
  for (const auto& [manner, cause] : faults) {
    host.behave(manner);
    EXPECT_THAT([&] { return ask(remote); }, fails_with<SystemError>(cause));
  }
  host.behave({});
  EXPECT_NO_THROW(static_cast<void>(contents_of(remote)));
  host.behave({.cut_at = 700});
  EXPECT_THAT([&] { return ask(remote); }, fails_with<SystemError>("the reply broke off"));
  host.behave({.cut_at = 1500, .requests = 2});
  EXPECT_EQ(ask(remote), ask(Database(game, file)));
  EXPECT_THAT([&] { return Database(game, "ftp://127.0.0.1/five.morris"); },
              fails_with<InputError>("not ftp"));
}

TEST_F(Remote, NeverAnswersFromAFileThatIsDamagedOrHasChanged) {
  const Answer right = ask(Database(game, file));
  const Database remote(game, url);
  EXPECT_NO_THROW(static_cast<void>(contents_of(remote)));
  const std::string sound = read_file(file);
  std::string spoilt = sound;
  for (std::size_t at = page_bytes; at < spoilt.size(); at += page_bytes) spoilt[at + 9] ^= 1;
  write_file(file, spoilt);
  EXPECT_THAT([&] { return ask(remote); }, fails_with<DamagedTable>("fails its checksum"));
  write_file(file, sound.substr(0, 2 * page_bytes));
  EXPECT_THAT([&] { return ask(remote); }, fails_with<DamagedTable>("truncated"));
  write_file(file, "<html>Please log in</html>");
  EXPECT_THROW(static_cast<void>(ask(remote)), DamagedTable);

  std::filesystem::remove(file);
  publish({});
  try {
    EXPECT_EQ(ask(remote), right);
  } catch (const DamagedTable&) {
    EXPECT_EQ(ask(remote), right) << "the call after the one that met the change";
  }
}

TEST_F(Remote, RefusesALargeFileWhoseHostIgnoresRanges) {
  const Database remote(game, url);
  std::filesystem::resize_file(file, max_whole_file_bytes + 1);
  host.behave({.ranges = false});
  EXPECT_THAT([&] { return ask(remote); }, fails_with<SystemError>("ignores ranges"));
}

TEST_F(Remote, IsDownloadedFromWhereItStopped) {
  const std::filesystem::path copy = scratch.path() / "new/copy.morris";
  const std::size_t size = file_size(file);
  const Database remote(game, url);
  const Job stopping{
      .should_cancel = [&] { return std::filesystem::file_size(copy.string() + ".download") > 0; }};
  host.behave({});
  EXPECT_THROW(download(remote, copy, stopping), Cancelled);
  EXPECT_FALSE(exists(copy));
  // Each reply is cut short, but brings some pages.
  host.behave({.cut_at = size / 5});
  download(remote, copy);
  EXPECT_TRUE(read_file(copy) == read_file(file));

  std::string spoilt = read_file(copy);
  spoilt[size / 2] ^= 1;
  write_file(copy, spoilt);
  host.sent = 0;
  download(remote, copy);
  EXPECT_TRUE(read_file(copy) == read_file(file));
  EXPECT_EQ(host.sent, 2 * page_bytes) << "the header, and the damaged page";

  publish_site();
  for (const char* name : {"five.morris", "site"}) {
    std::filesystem::remove(copy);
    host.behave({.ranges = false});
    download(Database(game, host.url(name)), copy);
    EXPECT_TRUE(read_file(copy) == read_file(file));
  }
  std::filesystem::remove(copy);
  write_file(file, spoilt);
  EXPECT_THAT([&] { download(remote, copy); }, fails_with<DamagedTable>("is damaged or missing"));
  EXPECT_FALSE(exists(copy));
}

TEST_F(Remote, IsDownloadedOnlyOverAPackOfItsGame) {
  write_file(scratch.path() / "notes.morris", "mine");
  EXPECT_THROW(download(Database(game, url), scratch.path() / "notes.morris"), InputError);
  EXPECT_THROW(download(Database(game, url), scratch.path() / "notes.txt"), InputError);
  EXPECT_THROW(download(Database(game, file), scratch.path() / "copy.morris"), InputError);
  EXPECT_THROW(download(Database(Game::built_in("achi"), url), scratch.path() / "copy.morris"), MissingTable);
}

TEST(PageCache, StaysWithinItsSlotsAndGivesOnlyThePageThatIsAskedFor) {
  const Scratch scratch;
  for (const std::filesystem::path& folder : {scratch.path(), std::filesystem::path("/dev/null/none")}) {
    PageCache cache(folder);
    const auto store = [&](std::uint64_t id, std::uint64_t number) {
      Page page{static_cast<std::uint8_t>(number)};
      seal(page, id, number);
      cache.store(id, number, page);
    };
    Page page{};
    store(7, 1);
    EXPECT_TRUE(cache.load(7, 1, page));
    EXPECT_EQ(page[0], 1);
    EXPECT_FALSE(cache.load(7, 2, page));
    store(7, 1 + 5 * PageCache::slots_on_disk);
    EXPECT_FALSE(cache.load(7, 1, page));
    store(UINT64_MAX - 9, 3);
  }
  EXPECT_LE(file_size(scratch.path() / "pages"), PageCache::slots_on_disk * page_bytes);
}

}  // namespace
}  // namespace morris::test
