// The page and the API behind their checks, apart from any socket.
#pragma once

#include "tools/cli/io/output.hpp"
#include "tools/serve/api.hpp"
#include "tools/serve/http.hpp"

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

  std::string address_;
  /// The default first.
  std::vector<ServedGame> games_;
  mutable Terminal terminal_;
  mutable Turns turns_{costly_requests_at_once};
};

}  // namespace morris
