// What the WebAssembly module exports. JavaScript cannot wait within a call, so it drives the rounds itself:
// it begins a call, attempts it, fetches what that wants, and attempts it again.
#include <cstdlib>

#include "api/api.hpp"
#include "api/json_value.hpp"
#include "db/bundle/bundle_archive.hpp"
#include "db/probe/prober.hpp"
#include "db/remote/publication.hpp"
#include "morris/stats.hpp"
#include "morris/text.hpp"

namespace morris::js {
namespace {

using json::Json;

constexpr std::size_t cache_bytes = std::size_t{64} << 20;

/// The archive of a database that was opened without tables.
class NoTables final : public Archive {
 public:
  using Archive::Archive;
  [[nodiscard]] const std::filesystem::path& path() const override { return name_; }

 private:
  [[nodiscard]] std::vector<FileId> list_files() const override { return {}; }
  [[nodiscard]] std::unique_ptr<ByteSource> open_source(const FileId& /*file*/) const override { return {}; }
  [[nodiscard]] std::string explained(const std::string& /*message*/) const override {
    return "this needs tables, and the database was opened without any";
  }

  std::filesystem::path name_;
};

/// The databases of each `open`, by its number. The first is the default game.
std::map<int, std::vector<Database>> hosts;

Game game_named(const std::string& text) {
  return text.find('{') == std::string::npos ? Game::built_in(text) : parse_game(text);
}

std::vector<Game> games_to_open(const Json& request, const std::string& tables) {
  std::vector<Game> games;
  for (const Json& game : request["games"]) games.push_back(game_named(game.get<std::string>()));
  if (games.empty() && !tables.empty() && !is_site(tables))
    games.push_back(BundleLocation{tables, true}.open(0)->game());
  if (games.empty()) games.push_back(Game::built_in("nine-mens-morris"));
  for (const std::string& name : Game::built_in_names()) {
    if (request.value("all", false) && std::ranges::count(games, name, &Game::name) == 0)
      games.push_back(Game::built_in(name));
  }
  return games;
}

void open(const Json& request) {
  const std::string tables = request.value("tables", "");
  std::vector<Database> databases;
  for (const Game& game : games_to_open(request, tables)) {
    std::shared_ptr<const Archive> archive = std::make_shared<NoTables>(game);
    if (!tables.empty()) archive = std::make_shared<BundleArchive>(game, BundleLocation{tables, true});
    databases.push_back(open_database(archive, databases.empty() ? cache_bytes : 0));
    databases.back().impl().tables().use_cache_of(databases.front().impl().tables());
  }
  hosts[request["host"].get<int>()] = std::move(databases);
}

/// Throws unless the bytes are the whole of one part of the game's tables.
void check_part(const Database& database, std::uint64_t part, std::string_view bytes) {
  const auto& archive = dynamic_cast<const BundleArchive&>(archive_of(database));
  const Publication found = find_publication(archive.location().address, archive.fingerprint()).value();
  const std::uint64_t first = part * found.part_pages;
  const Publication::Piece piece = found.first_piece({first, found.pages - first});
  const Bytes pages = bytes_of(std::span(bytes));
  bool sound = pages.size() == piece.pages.count * page_bytes;
  for (std::size_t page = 0; sound && page < piece.pages.count; ++page)
    sound = is_sealed(pages.subspan(page * page_bytes), found.id, first + page);
  if (!sound) throw DamagedTable(piece.url, "it did not come as it was published");
}

api::Reply answer(const Json& request, std::string_view body) {
  const auto route = request["route"].get<std::string>();
  const int number = request["host"].get<int>();
  if (route == "open") {
    open(request);
  } else if (route == "close") {
    hosts.erase(number);
  } else if (!hosts.contains(number)) {
    throw InputError("the database is closed");
  } else if (route == "check") {
    const auto name = request["game"].get<std::string>();
    for (const Database& database : hosts[number]) {
      if (database.game().name() == name) check_part(database, request["part"].get<std::uint64_t>(), body);
    }
  } else {
    api::Parameters parameters;
    for (const auto& [name, value] : request["parameters"].items())
      parameters[name] = value.get<std::string>();
    return api::handle({.databases = hosts[number], .guest = true}, "/api/" + route, parameters, body);
  }
  return {200, "{}"};
}

struct Call {
  Json request;
  std::string body;
  Rounds rounds;
  std::vector<Transfer> wanted;
};

/// Bytes on their way in or out. An export reads its arguments from here, and leaves its result here.
std::string mailbox;

void post(const Json& head, std::string_view body = {}) {
  mailbox = json::dump(head).append("\n").append(body);
}

/// Takes a line of JSON from the mailbox, and leaves the bytes that follow it.
Json take_head() {
  const std::size_t end = mailbox.find('\n');
  Json head = Json::parse(std::string_view(mailbox).substr(0, end));
  mailbox.erase(0, end + 1);
  return head;
}

}  // namespace

extern "C" {

char* morris_resize_mailbox(std::size_t size) {
  mailbox.resize(size);
  return mailbox.data();
}

std::size_t morris_mailbox_size() { return mailbox.size(); }

/// Takes a request and its body.
Call* morris_begin() {
  // There is no disk, and without a home folder the library looks for none.
  Json request = take_head();
  return new Call{std::move(request), std::move(mailbox)};
}

/// Gives the reply with its body, or else the transfers that are wanted.
void morris_attempt(Call* call) {
  api::Reply reply;
  try {
    if (!call->rounds.attempt([&] { reply = answer(call->request, call->body); })) {
      call->wanted = call->rounds.wanted();
      Json wanted = Json::array();
      for (const Transfer& transfer : call->wanted)
        wanted.push_back({{"url", transfer.url}, {"offset", transfer.offset}, {"size", transfer.size}});
      return post({{"wanted", std::move(wanted)}});
    }
  } catch (const std::exception& error) {
    reply = {status_of(error) == Exit::usage ? 400 : 500, json::failure({status_of(error), error.what()})};
  }
  post({{"status", reply.status}, {"type", reply.type}}, reply.body);
}

/// Takes the reply to one of the transfers that are wanted, and its body.
void morris_receive(Call* call, std::size_t index) {
  const Json head = take_head();
  Transfer& transfer = call->wanted.at(index);
  transfer.status = head["status"].get<int>();
  transfer.failure = head.value("failure", "");
  transfer.too_large = head.value("tooLarge", false);
  transfer.body.assign(mailbox.begin(), mailbox.end());
  call->rounds.receive(std::move(transfer));
}

void morris_end(Call* call) { delete call; }
}

}  // namespace morris::js
