#include <fmt/format.h>

#include "tools/cli/output.hpp"
#include "tools/commands/commands.hpp"
#include "tools/serve/site.hpp"

namespace morris {
namespace {

constexpr int default_port = 8099;

class Serve final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"serve",
            "Play and explore in the browser, and answer queries over HTTP",
            {"morris serve", "morris serve --port 0 --game my-game.json"}};
  }

  void declare(Options& options) override {
    options.number("--port", 0, 65535, port_,
                   fmt::format("The port on {}; 0 picks a free one (default: {})", loopback, default_port));
  }

  void run(const Context& context) override {
    serve_http(static_cast<int>(port_.value_or(default_port)), Site(context), [](int bound) {
      print(fmt::format("http://{}:{}/\n", loopback, bound));
      flush_output();
      print_note("Open that address in a browser. Ctrl-C stops the server.");
    });
  }

 private:
  std::optional<std::uint64_t> port_;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<Serve>(); }

}  // namespace morris
