#include "tests/support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "platform/paths.hpp"

namespace morris::test {

Process::Process(std::vector<std::string> command, const std::string& input) {
  write_file(streams_.path() / "in", input);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, (streams_.path() / "in").c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, (streams_.path() / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, (streams_.path() / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  errno = ::posix_spawnp(&id_, command.at(0).c_str(), &actions, nullptr, arguments.data(), environ);
  if (errno != 0) throw_system_error("start", command[0]);
  posix_spawn_file_actions_destroy(&actions);
}

Process::~Process() {
  if (id_ == 0) return;
  ::kill(id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

std::string Process::out() const { return read_file(streams_.path() / "out"); }

Result Process::wait() {
  int status = 0;
  ::waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(),
          read_file(streams_.path() / "err")};
}

Result run_morris(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.begin(), MORRIS_PROGRAM);
  return Process(arguments, input).wait();
}

Result run_shell(const std::string& line) {
  return Process(
             {"bash", "-c", "PATH=$0:$PATH; " + line, std::filesystem::path(MORRIS_PROGRAM).parent_path()})
      .wait();
}

}  // namespace morris::test
