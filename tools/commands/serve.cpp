#include <dlfcn.h>
#include <fmt/core.h>

#include <system_error>

#include "tools/cli/output.hpp"
#include "tools/commands/commands.hpp"
#include "tools/server/site.hpp"

namespace morris {
namespace {

constexpr int default_port = 8099;

/// The module lies at the same place relative to the program in the build tree and when installed.
auto load_transport() {
  const auto path = std::filesystem::read_symlink("/proc/self/exe").parent_path() / MORRIS_HTTP_MODULE;
  void* module = ::dlopen(path.lexically_normal().c_str(), RTLD_NOW);
  void* entry = module != nullptr ? ::dlsym(module, "morris_serve_http") : nullptr;
  if (entry == nullptr) throw SystemError(fmt::format("cannot load the HTTP module: {}", ::dlerror()));
  return reinterpret_cast<decltype(&morris_serve_http)>(entry);
}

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

  Exit run(const Context& context) override {
    const int port = static_cast<int>(port_.value_or(default_port));
    const int error = load_transport()(port, Site(context), [](int bound) {
      print(fmt::format("http://{}:{}/\n", loopback, bound));
      flush_output();
      print_message("Open that address in a browser. Ctrl-C stops the server.");
    });
    throw SystemError(
        fmt::format("cannot listen on {}:{}: {}. Choose another port, or any free one with --port 0",
                    loopback, port, std::generic_category().message(error)));
  }

 private:
  std::optional<std::uint64_t> port_;
};

}  // namespace

std::unique_ptr<Command> make_serve_command() { return std::make_unique<Serve>(); }

}  // namespace morris
