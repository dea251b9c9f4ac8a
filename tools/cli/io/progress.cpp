#include "tools/cli/io/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "morris/text.hpp"
#include "platform/program/console.hpp"
#include "tools/cli/io/output.hpp"

namespace morris {
namespace {

constexpr double bar_interval = 0.2;
constexpr double line_interval = 5;
constexpr int bar_width = 20;

}  // namespace

Progress::Progress() : terminal_(is_terminal(stderr)), next_update_(terminal_ ? bar_interval : 1) {}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

Job Progress::job(int threads) {
  return {.threads = threads,
          .progress = [this](double share, std::string_view activity) { update(share, activity); },
          .note =
              [this](std::string_view message) {
                clear();
                print_message(message);
              }};
}

void Progress::update(double fraction, std::string_view activity) {
  const double elapsed = seconds();
  if (elapsed < next_update_ || is_quiet()) return;
  next_update_ = elapsed + (terminal_ ? bar_interval : std::max(line_interval, elapsed / 20));
  fraction = std::clamp(fraction, 0.0, 1.0);
  const std::string left =
      fraction > 0.002 ? describe_duration(elapsed * (1 - fraction) / fraction) + " left, " : "";
  const std::string status = fmt::format("{:3.0f}% {}{}", 100 * fraction, left, activity);
  if (terminal_) {
    const std::string bar(static_cast<std::size_t>(fraction * bar_width), '#');
    redraw(fmt::format("[{:.<{}}] {:.56}", bar, bar_width, status));
  } else {
    print_message(fmt::format("[{:>11}] {}", describe_duration(elapsed), status));
  }
}

// Spaces wipe the last line, since not every console knows escape sequences.
void Progress::redraw(std::string_view line) {
  if (line.empty() && drawn_ == 0) return;
  const std::string wiping(drawn_ - std::min(drawn_, line.size()), ' ');
  std::ignore = write_to(stderr, fmt::format("\r{0}{1}\r{0}", line, wiping));
  drawn_ = line.size();
}

}  // namespace morris
