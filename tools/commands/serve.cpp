#include <fmt/format.h>

#include "tools/cli/io/output.hpp"
#include "tools/commands/commands.hpp"
#include "tools/serve/hosts.hpp"
#include "tools/serve/site.hpp"

namespace morris {
namespace {

class Serve final : public Command {
 public:
  Serve() : Command("serve", "Play and explore in the browser, and answer queries over HTTP") {
    help.examples = {"morris serve", "morris serve --host 0.0.0.0",
                     "morris serve --port 0 --game my-game.json"};
    options.text(
        "--host", "ADDRESS", host_,
        fmt::format("Where to listen; 0.0.0.0 lets in your whole network, with no login (default: {})",
                    loopback));
    options.number("--port", 0, 65535, port_,
                   fmt::format("The port; 0 picks a free one (default: {})", default_port));
  }

  void run(const Context& context) override {
    const std::string address = parse_address(host_.value_or(loopback));
    serve_http(address, port_, Site(context, address), [&](int port) {
      if (!is_local(address)) {
        print_message(
            "morris: there is no login and no encryption. Whoever can reach this address can use the page "
            "and keep this machine busy, though not change its files.");
      }
      const std::vector<std::string> addresses = addresses_behind(address);
      for (const std::string& each : addresses) print(fmt::format("http://{}/\n", with_port(each, port)));
      flush_output();
      print_note(fmt::format(
          "Open {} in a browser. Ctrl-C stops the server.",
          addresses.size() == 1 ? "that address" : "the first address here, or another on a phone,"));
    });
  }

 private:
  std::optional<std::string> host_;
  int port_ = default_port;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<Serve>(); }

}  // namespace morris
