// `morris serve` over a real socket: what the transport adds to the site's own checks.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "tests/support/program.hpp"
#include "tools/serve/http.hpp"

namespace morris::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Serve : public testing::Test {
 protected:
  static void await_line(const Process& server) {
    for (int tries = 0; tries < 3000 && !server.out().ends_with('\n'); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }

  void SetUp() override {
    await_line(server_);
    constexpr std::string_view prefix = "http://127.0.0.1:";
    ASSERT_THAT(server_.out(), StartsWith(std::string(prefix)));
    port_ = std::stoi(server_.out().substr(prefix.size()));
  }

  /// All that the server sends until it closes the connection. Our side stays open, so a server that waits
  /// for more input shows as a reply cut short.
  [[nodiscard]] std::string exchange(const std::string& request, in_addr_t host = INADDR_LOOPBACK) const {
    return reply_on(send_to_server(request, host));
  }

  [[nodiscard]] int send_to_server(const std::string& request, in_addr_t host = INADDR_LOOPBACK) const {
    const int connection = ::socket(AF_INET, SOCK_STREAM, 0);
    const sockaddr_in address{AF_INET, htons(port_), {htonl(host)}};
    EXPECT_EQ(::connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    ::send(connection, request.data(), request.size(), MSG_NOSIGNAL);
    return connection;
  }

  static std::string reply_on(int connection) {
    std::string reply;
    std::array<char, 4096> part{};
    for (ssize_t size = 0; (size = ::read(connection, part.data(), part.size())) > 0;)
      reply.append(part.data(), size);
    ::close(connection);
    return reply;
  }

  static std::string get(const std::string& target, const std::string& headers = "Connection: close\r\n") {
    return fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\n{}\r\n", target, headers);
  }

  static std::string post(const std::string& headers, const std::string& body) {
    return fmt::format(
        "POST /api/replay HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n{}\r\n{}", headers,
        body);
  }

  Scratch database_;
  Process server_{{MORRIS_PROGRAM, "serve", "--port", "0", "--db", database_.path()}};
  int port_ = 0;
};

TEST_F(Serve, AnswersSeveralRequestsOnOneConnectionAndWritesNothing) {
  const std::string reply = exchange(post("Content-Length: 2\r\n", "{}") + get("/"));
  EXPECT_THAT(reply, StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(reply, HasSubstr(R"("phase": "placing")"));
  EXPECT_THAT(reply, HasSubstr("<!doctype html>"));
  EXPECT_TRUE(std::filesystem::is_empty(database_.path()));
}

TEST_F(Serve, ReadsARequestThatComesInPiecesAndTheOneBehindALongBody) {
  const std::string body = "{" + std::string(100'000, ' ') + "}";
  const std::string requests = post(fmt::format("Content-Length: {}\r\n", body.size()), body) + get("/");
  const int connection = send_to_server("");
  for (std::string_view rest = requests; !rest.empty();) {
    const std::string_view piece = rest.substr(0, requests.size() - rest.size() < 120 ? 7 : 60'000);
    ASSERT_EQ(::send(connection, piece.data(), piece.size(), MSG_NOSIGNAL), std::ssize(piece));
    rest.remove_prefix(piece.size());
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  EXPECT_THAT(reply_on(connection),
              testing::AllOf(HasSubstr(R"("phase": "placing")"), HasSubstr("<!doctype html>")));
}

TEST_F(Serve, ABusyPortIsAnError) {
  const Result second = run_morris({"serve", "--port", std::to_string(port_), "--db", database_.path()});
  EXPECT_EQ(second.status, 4);
  EXPECT_EQ(second.out, "");
  EXPECT_THAT(second.err, HasSubstr(fmt::format("127.0.0.1:{}: Address already in use", port_)));
}

TEST_F(Serve, AnotherAddressIsClosedUnlessAskedForAndThenComesWithAWarning) {
  // If the first server listened on 127.0.0.2 too, the port would be busy.
  Process other({MORRIS_PROGRAM, "serve", "--host", "127.0.0.2", "--port", std::to_string(port_), "--db",
                 database_.path()});
  await_line(other);
  EXPECT_EQ(other.out(), fmt::format("http://127.0.0.2:{}/\n", port_));
  EXPECT_THAT(exchange(get("/api/games")), HasSubstr(R"("guest": false)"));
  EXPECT_THAT(exchange(get("/api/games"), INADDR_LOOPBACK + 1), HasSubstr(R"("guest": true)"));
  ::kill(other.id(), SIGKILL);
  EXPECT_THAT(other.wait().err, HasSubstr("there is no login"));
}

TEST_F(Serve, RefusesABodyByItsHeadAlone) {
  EXPECT_THAT(exchange(post("Content-Length: 5000000000\r\n", "")), StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(exchange(post("Content-Length: 7000000\r\nExpect: 100-continue\r\n", "")),
              StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(exchange(post("Content-Length: 7000000\r\n", std::string(7000000, ' '))),
              StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(exchange(post("Transfer-Encoding: chunked\r\n", "")), StartsWith("HTTP/1.1 411"));
  EXPECT_THAT(exchange(post("Content-Length: 2\r\nContent-Encoding: gzip\r\n", "")),
              StartsWith("HTTP/1.1 411"));
  EXPECT_THAT(exchange(post("Content-Length: 2\r\nContent-Length: 3\r\n", "")), StartsWith("HTTP/1.1 400"));
}

TEST_F(Serve, ARefusedBodyIsNotTakenForTheNextRequest) {
  const std::string body = get("/");
  const std::string reply = exchange(get("/", fmt::format("Content-Length: {}\r\n", body.size())) + body);
  EXPECT_THAT(reply, StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(reply, Not(HasSubstr("HTTP/1.1 200")));
}

TEST_F(Serve, BoundsTheHead) {
  std::string headers;
  while (headers.size() <= max_head_bytes) headers += "X: y\r\n";
  EXPECT_THAT(exchange(get("/", headers)), HasSubstr("its headers exceed 65536 bytes"));
  EXPECT_THAT(exchange(get("/" + std::string(9000, 'a'))), StartsWith("HTTP/1.1 414"));
  EXPECT_THAT(exchange("GET /" + std::string(2 * max_head_bytes, 'a')), StartsWith("HTTP/1.1 414"));
  EXPECT_THAT(exchange(get("/", "X: " + std::string(max_line_bytes, 'y') + "\r\n")),
              StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(exchange(get("/", headers.substr(0, 60'000) + "Connection: close\r\n")),
              StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(exchange("nonsense\r\n\r\n"), StartsWith("HTTP/1.1 400"));
}

TEST_F(Serve, AnswersHeadAndExpect) {
  EXPECT_THAT(exchange("HEAD" + get("/").substr(3)),
              testing::AllOf(StartsWith("HTTP/1.1 200"), testing::EndsWith("\r\n\r\n")));
  EXPECT_THAT(exchange(post("Content-Length: 2\r\nExpect: 100-continue\r\nConnection: close\r\n", "{}")),
              StartsWith("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200"));
}

TEST_F(Serve, AnswersAClientThatHasOnlyStoppedSending) {
  ASSERT_EQ(run_morris({"solve", "--game", "achi", "--db", database_.path()}).status, 0);
  const std::string request = get("/api/puzzles?game=achi&count=20", "");
  const std::string whole = exchange(request + get("/api/games"));
  EXPECT_THAT(whole, StartsWith("HTTP/1.1 200"));
  const int connection = send_to_server(request + get("/api/games"));
  ::shutdown(connection, SHUT_WR);
  EXPECT_EQ(reply_on(connection), whole);
}

using SlowServe = Serve;

TEST_F(SlowServe, ClosesAConnectionThatIsIdleOrNeverFinishes) {
  const std::jthread idle([&] { EXPECT_EQ(exchange(""), ""); });
  EXPECT_THAT(exchange(post("Content-Length: 2\r\n", "{")), Not(HasSubstr("200 OK")));
}

TEST_F(Serve, NeitherCompressesNorCutsAReply) {
  std::string headers = "Connection: close\r\nAccept-Encoding: br, gzip\r\nRange: bytes=0-";
  for (int range = 0; range < 50; ++range) headers += ",0-";
  EXPECT_EQ(exchange(get("/main.js", headers + "\r\n")), exchange(get("/main.js")));
}

}  // namespace
}  // namespace morris::test
