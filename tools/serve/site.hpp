// The page and the API behind their checks, apart from any socket.
#pragma once

#include "tools/serve/api.hpp"
#include "tools/serve/http.hpp"

namespace morris {

class Site final : public HttpService {
 public:
  /// Serves the built-in games and the context's, which is the default and hides a built-in game of its name.
  /// `address` is where the server listens.
  explicit Site(const Context& context, std::string address = loopback);

  [[nodiscard]] std::optional<HttpReply> screen(const HttpRequest& request) const override;
  [[nodiscard]] HttpReply respond(const HttpRequest& request) const override;
  [[nodiscard]] HttpReply unreadable(int status) const override;

 private:
  std::string address_;
  /// The default first.
  std::vector<ServedGame> games_;
};

}  // namespace morris
