#include "tools/serve/site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "api/api.hpp"
#include "api/json.hpp"
#include "platform/paths.hpp"
#include "tools/serve/hosts.hpp"
#include "tools/serve/redaction.hpp"

namespace morris {

/// A file's name and its content.
using EmbeddedFile = std::pair<std::string_view, std::string_view>;

/// The files of tools/web.
std::span<const EmbeddedFile> embedded_page();

namespace {

HttpReply http_reply(int status, std::string_view content_type, std::string body) {
  return {status,
          fmt::format("{}; charset=utf-8", content_type),
          std::move(body),
          {{"Cache-Control", "no-cache"},
           {"Content-Security-Policy",
            "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"},
           {"X-Content-Type-Options", "nosniff"}}};
}

HttpReply refusal(int status, std::string_view cause) {
  return http_reply(status, api::json_media_type, json::failure({.cause = std::string(cause)}));
}

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    if (text.front() != '%') {
      decoded += text.front() == '+' ? ' ' : text.front();
      text.remove_prefix(1);
      continue;
    }
    std::uint8_t byte = 0;
    if (text.size() < 3 || std::from_chars(&text[1], &text[2] + 1, byte, 16).ptr != &text[2] + 1)
      throw InputError("a % in the query must be followed by two hexadecimal digits");
    decoded += static_cast<char>(byte);
    text.remove_prefix(3);
  }
  return decoded;
}

/// A parameter's value runs from the first `=`, since position text holds more of them.
api::Parameters parse_query(std::string_view target) {
  api::Parameters parameters;
  for (target.remove_prefix(before(target, '?').size()); !target.empty();) {
    const std::string_view pair = before(target.substr(1), '&');
    target.remove_prefix(1 + pair.size());
    if (pair.empty()) continue;
    const std::string_view name = before(pair, '=');
    const std::string_view value = pair.substr(std::min(name.size() + 1, pair.size()));
    if (!parameters.emplace(percent_decode(name), percent_decode(value)).second)
      throw InputError(fmt::format("the parameter '{}' is given twice", name));
  }
  return parameters;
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
  if (request.encoded || (takes_body && length.empty()))
    return refusal(411, "a body needs a Content-Length, and may be neither chunked nor compressed");
  if (!length.empty() && !is_number(length)) return refusal(400, "the Content-Length is not a number");
  const std::size_t max_body_bytes = type == api::json_media_type ? api::max_json_bytes : api::max_file_bytes;
  std::size_t bytes = 0;
  const std::errc error = std::from_chars(length.data(), length.data() + length.size(), bytes).ec;
  if (error == std::errc::result_out_of_range || bytes > max_body_bytes)
    return refusal(413, fmt::format("a body may hold at most {} bytes", max_body_bytes));
  if (!takes_body && bytes != 0) return refusal(400, fmt::format("a {} takes no body", request.method));
  // A page of another site cannot send these types without a CORS header, and no reply has one.
  const std::string_view given = before(before(request.content_type, ';'), ' ');
  if (takes_body && !std::ranges::equal(given, type, {}, [](unsigned char c) { return std::tolower(c); }))
    return refusal(415, fmt::format("the Content-Type must be {}", type));
  return std::nullopt;
}

}  // namespace

Site::Site(Context context, std::string address, Terminal::Print print)
    : address_(std::move(address)), context_(std::move(context)), terminal_(std::move(print)) {
  // A database that is a file of another kind is refused here, so that the message has it as it was typed.
  static_cast<void>(context_.open(0));
  // Only an absolute path can be told from the words around it, and so be kept out of replies.
  if (context_.directory && !is_url(*context_.directory))
    context_.directory = absolute_path(*context_.directory);
  databases_.push_back(context_.open());
  for (const std::string& name : Game::built_in_names()) {
    if (name == context_.game.name()) continue;
    databases_.emplace_back(Game::built_in(name).with_move_limit(context_.move_limit),
                            context_.directory.value_or(null_device()), databases_.front());
  }
}

Context Site::context_of(const Database& database) const {
  Context context = context_;
  context.game = database.game();
  if (&database != databases_.data()) context.game_argument = context.game.name();
  return context;
}

std::optional<HttpReply> Site::screen(const HttpRequest& request) const {
  if (!is_meant_for(request.host, address_)) {
    return refusal(403, is_local(address_) ? "the Host header must name 127.0.0.1 or localhost"
                                           : "the Host header must give the server's address as a number");
  }
  const std::string_view path = before(request.target, '?');
  const std::optional<std::string_view> body_type = api::body_type_of(path);
  if (!body_type && find_file(path) == nullptr) return refusal(404, fmt::format("there is no {}", path));
  const bool takes_body = body_type && !body_type->empty();
  if (takes_body ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    HttpReply refused = refusal(405, fmt::format("{} needs a {}", path, takes_body ? "POST" : "GET"));
    refused.headers.emplace_back("Allow", takes_body ? "POST" : "GET, HEAD");
    return refused;
  }
  return screen_body(request, body_type.value_or(""));
}

HttpReply Site::respond(const HttpRequest& request) const {
  const std::string_view path = before(request.target, '?');
  if (const EmbeddedFile* file = find_file(path))
    return http_reply(200, type_of(*file), std::string(file->second));
  std::optional<Semaphore::Permit> permit;
  const auto wait_for_permit = [&] {
    if (!permit) permit.emplace(costly_requests_, request.abandoned);
  };
  const auto diagnose = [&](const Database& database, const std::exception& error,
                            const std::vector<Position>& asked) {
    // Planning a remedy reads the header of every file.
    if (status_of(error) != Exit::usage) wait_for_permit();
    return redacted_fault(context_of(database), database, error, asked, terminal_);
  };
  const auto remedy = [&](const Database& database, const SolveOptions& wanted, std::optional<int> limit) {
    wait_for_permit();
    const Context context = context_of(database);
    return redacted_remedy(limit ? context.with_move_limit(*limit) : context, wanted, terminal_);
  };
  const api::Host host{.databases = databases_,
                       .diagnose = diagnose,
                       .remedy = remedy,
                       .before_costly_work = wait_for_permit,
                       .should_cancel = request.abandoned,
                       .guest = !is_local(request.reached) || !is_local(request.host)};
  try {
    api::Reply answer = api::handle(host, path, parse_query(request.target), request.body);
    return http_reply(answer.status, answer.type, std::move(answer.body));
  } catch (const InputError& error) {
    return refusal(400, error.what());
  } catch (const Cancelled&) {
    return refusal(400, "the client has hung up");
  }
}

HttpReply Site::unreadable(int status) {
  if (status == 414) return refusal(status, "the address is too long");
  return refusal(
      status,
      fmt::format("the request is malformed or incomplete, or its headers exceed {} bytes, or {} each",
                  max_head_bytes, max_line_bytes));
}

}  // namespace morris
