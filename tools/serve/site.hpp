// The page and the API behind their checks, apart from any socket.
#pragma once

#include "tools/serve/api.hpp"
#include "tools/serve/http.hpp"

namespace morris {

class Site final : public HttpService {
 public:
  /// Serves the built-in games and the context's, which is the default and hides a built-in game of its name.
  explicit Site(const Context& context);

  [[nodiscard]] std::optional<HttpReply> screen(const HttpRequest& request) const override;
  [[nodiscard]] HttpReply respond(const HttpRequest& request) const override;
  [[nodiscard]] HttpReply unreadable(int status) const override;

 private:
  [[nodiscard]] const ServedGame& find_game(const std::string& name) const;

  /// The default first.
  std::vector<ServedGame> games_;
};

}  // namespace morris
