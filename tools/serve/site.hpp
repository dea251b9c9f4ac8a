// The page and the API over HTTP: the checks of a request, and what the API needs of this machine.
#pragma once

#include "tools/cli/arguments/context.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/serve/http.hpp"
#include "tools/serve/semaphore.hpp"
#include "tools/serve/terminal.hpp"

namespace morris {

/// Many threads may call a site at once.
class Site {
 public:
  /// Serves the built-in games and the context's, which is the default and hides a built-in game of its name.
  /// `address` is where the server listens, and `print` writes to its terminal.
  explicit Site(Context context, std::string address = loopback, Terminal::Print print = print_message);

  /// Refuses a request by its head alone. The body of one that passes is read into memory.
  [[nodiscard]] std::optional<HttpReply> screen(const HttpRequest& request) const;
  /// Answers a request that has passed `screen`.
  [[nodiscard]] HttpReply respond(const HttpRequest& request) const;
  /// The reply to what could not be read as a request.
  [[nodiscard]] static HttpReply unreadable(int status);

 private:
  static constexpr int costly_requests_at_once = 4;

  /// The context in which the commands for one of `databases_` are written.
  [[nodiscard]] Context context_of(const Database& database) const;

  std::string address_;
  Context context_;
  /// One for each game, the default first.
  std::vector<Database> databases_;
  mutable Terminal terminal_;
  mutable Semaphore costly_requests_{costly_requests_at_once};
};

}  // namespace morris
