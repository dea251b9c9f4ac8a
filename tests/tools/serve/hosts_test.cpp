#include "tools/serve/hosts.hpp"

#include "tests/tools/serve/requests.hpp"

namespace morris::test {
namespace {

using testing::Not;

TEST(Site, ChecksTheHost) {
  const auto status = [](const char* host) {
    return send({.method = "GET", .target = "/", .host = host}).status;
  };
  for (const char* host : {"127.0.0.1", "127.0.0.1:1", "LocalHost:9000", "[::1]", "[::1]:80"})
    EXPECT_EQ(status(host), 200) << host;
  for (const char* host : {"", "example.test", "localhost.example.test", "127.0.0.1.example.test:80",
                           "localhost:x", "localhost:1,example.test:2"}) {
    EXPECT_EQ(status(host), 403) << host;
  }
}

TEST(Hosts, ANameNeverPassesAndANumberOnlyWhereTheServerListens) {
  for (const char* address : {"127.0.0.1", "127.0.0.2", "0.0.0.0", "::"}) {
    EXPECT_TRUE(is_meant_for("localhost:1", address));
    for (const char* host : {"", "example.test", "127.0.0.2.example.test", "127.0.0.2:x", "127.0.0.2,a"})
      EXPECT_FALSE(is_meant_for(host, address)) << host << " at " << address;
  }
  EXPECT_FALSE(is_meant_for("127.0.0.2:1", "127.0.0.1"));
  EXPECT_FALSE(is_meant_for("127.0.0.3:1", "127.0.0.2"));
  EXPECT_TRUE(is_meant_for("127.0.0.2:1", "127.0.0.2"));
  EXPECT_TRUE(is_meant_for("127.0.0.3:1", "0.0.0.0"));
  EXPECT_TRUE(is_meant_for("[::ffff:127.0.0.3]:1", "::"));
}

TEST(Hosts, AnAddressIsReadAndWrittenAsBrowsersHaveIt) {
  EXPECT_EQ(parse_address("localhost"), "127.0.0.1");
  EXPECT_EQ(with_port(parse_address("[0:0::1]"), 80), "[::1]:80");
  for (const char* text : {"", "my-laptop", "127.0.0.1:80", "127.0.0.256"})
    EXPECT_THROW(parse_address(text), InputError) << text;
  EXPECT_THAT(addresses_behind("127.0.0.2"), testing::ElementsAre("127.0.0.2"));
  EXPECT_EQ(addresses_behind("0.0.0.0").front(), "127.0.0.1");
  EXPECT_THAT(addresses_behind("0.0.0.0"), Not(testing::Contains("0.0.0.0")));
}

}  // namespace
}  // namespace morris::test
