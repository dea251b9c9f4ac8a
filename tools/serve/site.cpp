#include "tools/serve/site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "tools/json/request.hpp"
#include "tools/serve/hosts.hpp"

namespace morris {

/// The name, and the content.
using EmbeddedFile = std::pair<std::string_view, std::string_view>;

/// tools/web/
std::span<const EmbeddedFile> embedded_page();

namespace {

HttpReply reply(int status, std::string_view content_type, std::string body) {
  return {status,
          fmt::format("{}; charset=utf-8", content_type),
          std::move(body),
          {{"Cache-Control", "no-cache"},
           {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
           {"X-Content-Type-Options", "nosniff"}}};
}

HttpReply refusal(int status, std::string_view cause) {
  return reply(status, json_type, json::failure({.cause = std::string(cause)}));
}

HttpReply failed(const json::Fault& fault) {
  const int status = fault.status == Exit::usage ? 400 : fault.status == Exit::missing ? 404 : 500;
  return reply(status, json_type, json::failure(fault));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

const Route* find_route(std::string_view path) {
  const auto known = api_routes();
  const auto found = std::ranges::find(known, path, &Route::path);
  return found == known.end() ? nullptr : &*found;
}

const EmbeddedFile* find_file(std::string_view path) {
  if (!path.starts_with('/')) return nullptr;
  const auto files = embedded_page();
  const auto found =
      std::ranges::find(files, path == "/" ? "index.html" : path.substr(1), &EmbeddedFile::first);
  return found == files.end() ? nullptr : &*found;
}

std::string_view type_of(const EmbeddedFile& file) {
  if (file.first.ends_with(".js")) return "text/javascript";
  if (file.first.ends_with(".css")) return "text/css";
  return file.first.ends_with(".svg") ? "image/svg+xml" : "text/html";
}

std::optional<HttpReply> screen_body(const HttpRequest& request, std::string_view type) {
  const bool takes_body = !type.empty();
  const std::string& length = request.content_length;
  if (request.encoded || (takes_body && length.empty())) {
    return refusal(411, "a body needs a Content-Length, and may be neither chunked nor compressed");
  }
  if (!length.empty() && !is_number(length)) return refusal(400, "the Content-Length is not a number");
  const std::size_t max_body_bytes = type == json_type ? max_json_bytes : max_file_bytes;
  std::size_t bytes = 0;
  if (std::from_chars(length.data(), length.data() + length.size(), bytes).ec ==
          std::errc::result_out_of_range ||
      bytes > max_body_bytes) {
    return refusal(413, fmt::format("a body may hold at most {} bytes", max_body_bytes));
  }
  if (!takes_body && bytes != 0) return refusal(400, fmt::format("a {} takes no body", request.method));
  // A page of another site cannot send these types without leave, which it is never given.
  if (takes_body && lower_case(before(before(request.content_type, ';'), ' ')) != type) {
    return refusal(415, fmt::format("the Content-Type must be {}", type));
  }
  return std::nullopt;
}

HttpReply answer_route(const Route& route, std::string_view target, Call& call) {
  try {
    call.read_target(target);
    if (route.costly) call.wait_for_turn();
    return reply(200, route.gives, route.answer(call));
  } catch (const Cancelled&) {
    throw;
  } catch (const TextTooLong& error) {
    return refusal(413, error.what());
  } catch (const std::exception& error) {
    return failed(call.fault(error));
  }
}

}  // namespace

Site::Site(Context context, std::string address, Terminal::Print print)
    : address_(std::move(address)), terminal_(std::move(print)) {
  // What is no folder, such as a URL, is refused as it was typed.
  static_cast<void>(context.open(0));
  // Only a whole path can be told from the words around it, and so be kept out of replies.
  if (context.directory) context.directory = std::filesystem::absolute(*context.directory);
  games_.push_back({context, context.open()});
  for (const std::string& name : Game::built_in_names()) {
    if (name == context.game.name()) continue;
    Context other = context;
    other.game = Game::built_in(name).with_move_limit(context.move_limit);
    other.game_argument = name;
    games_.push_back(
        {other, Database(other.game, other.directory.value_or("/dev/null"), games_.front().database)});
  }
}

std::optional<HttpReply> Site::screen(const HttpRequest& request) const {
  if (!is_meant_for(request.host, address_)) {
    return refusal(403, is_local(address_) ? "the Host header must name 127.0.0.1 or localhost"
                                           : "the Host header must give the server's address as a number");
  }
  const std::string_view path = before(request.target, '?');
  const Route* route = find_route(path);
  if (route == nullptr && find_file(path) == nullptr)
    return refusal(404, fmt::format("there is no {}", path));
  const bool takes_body = route != nullptr && !route->takes.empty();
  if (takes_body ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    HttpReply refused = refusal(405, fmt::format("{} needs a {}", path, takes_body ? "POST" : "GET"));
    refused.headers.emplace_back("Allow", takes_body ? "POST" : "GET, HEAD");
    return refused;
  }
  return screen_body(request, takes_body ? route->takes : "");
}

HttpReply Site::respond(const HttpRequest& request) const {
  const std::string_view path = before(request.target, '?');
  if (const EmbeddedFile* file = find_file(path))
    return reply(200, type_of(*file), std::string(file->second));
  Call call(games_, request, terminal_, turns_);
  try {
    return answer_route(*find_route(path), request.target, call);
  } catch (const Cancelled&) {
    return refusal(400, "the client has hung up");
  }
}

HttpReply Site::unreadable(int status) const {
  if (status == 414) return refusal(status, "the address is too long");
  return refusal(
      status,
      fmt::format("the request is malformed or incomplete, or its headers exceed {} bytes, or {} each",
                  max_head_bytes, max_line_bytes));
}

}  // namespace morris
