// The page and the API as an HTTP service: the checks of a request, and what the API needs of this machine.
#pragma once

#include "tools/cli/arguments/context.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/serve/http.hpp"
#include "tools/serve/terminal.hpp"
#include "tools/serve/turns.hpp"

namespace morris {

class Site final : public HttpService {
 public:
  /// Serves the built-in games and the context's, which is the default and hides a built-in game of its name.
  /// `address` is where the server listens, and `print` writes to its terminal.
  explicit Site(Context context, std::string address = loopback, Terminal::Print print = print_message);

  [[nodiscard]] std::optional<HttpReply> screen(const HttpRequest& request) const override;
  [[nodiscard]] HttpReply respond(const HttpRequest& request) const override;
  [[nodiscard]] HttpReply unreadable(int status) const override;

 private:
  static constexpr int costly_requests_at_once = 4;

  /// The context in which the commands for one of `databases_` are written.
  [[nodiscard]] Context context_of(const Database& database) const;

  std::string address_;
  Context context_;
  /// One for each game, the default first.
  std::vector<Database> databases_;
  mutable Terminal terminal_;
  mutable Turns turns_{costly_requests_at_once};
};

}  // namespace morris
