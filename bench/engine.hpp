// Another program, which plays in Sanmill's dialect of UCI.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <sstream>

#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/text.hpp"
#include "platform/file.hpp"

namespace morris::bench {

class Engine {
 public:
  /// `command` is for the shell.
  explicit Engine(std::string command) {
    std::array<int, 2> to{};
    std::array<int, 2> from{};
    if (::pipe2(to.data(), O_CLOEXEC) != 0 || ::pipe2(from.data(), O_CLOEXEC) != 0)
      throw_system_error("start", command);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
    std::array<std::string, 2> shell = {"sh", "-c"};
    std::array<char*, 4> arguments = {shell[0].data(), shell[1].data(), command.data(), nullptr};
    errno = ::posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    if (errno != 0) throw_system_error("start", command);
    posix_spawn_file_actions_destroy(&actions);
    ::close(to[0]);
    ::close(from[1]);
    input_.reset(::fdopen(to[1], "w"));
    output_.reset(::fdopen(from[0], "r"));
  }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() {
    tell("quit");
    input_.reset();
    output_.reset();
    ::waitpid(id_, nullptr, 0);
  }

  void tell(const std::string& line) {
    static_cast<void>(std::fputs((line + '\n').c_str(), input_.get()));
    static_cast<void>(std::fflush(input_.get()));
  }

  /// The engine's move, or a capture that is pending. Empty if it claims a draw instead.
  std::optional<Move> move(const Match& match) {
    const Game& game = match.game();
    const Position& start = match.tree().start;
    // Only our own engine knows other boards, and it takes position text for a FEN.
    const std::string fen = has_standard_points(game) ? to_fen(game, start) : to_text(game, start);
    std::string line = start == game.start(Color::white) ? "position startpos" : "position fen " + fen;
    if (!match.moves().empty()) line += " moves";
    for (const Move move : match.moves()) {
      line += ' ' + to_text(match.game(), Move{move.from, move.to});
      if (move.take != no_point) line += ' ' + to_text(match.game(), Move{.take = move.take});
    }
    tell(line + "\ngo");
    for (std::array<char, 1024> text{}; std::fgets(text.data(), text.size(), output_.get()) != nullptr;) {
      if (std::string_view(text.data()).starts_with("info string")) continue;
      std::istringstream words(text.data());
      for (std::string word; words >> word;) {
        if (word != "bestmove" || !(words >> word)) continue;
        return word == "draw" ? std::nullopt : std::optional(parse_move(match.game(), word));
      }
    }
    throw SystemError("the engine ended without a move");
  }

 private:
  struct Close {
    void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
  };

  pid_t id_ = 0;
  std::unique_ptr<std::FILE, Close> input_;
  std::unique_ptr<std::FILE, Close> output_;
};

}  // namespace morris::bench
