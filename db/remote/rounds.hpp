// Reads remote tables in few round trips.
//
// An answer takes hundreds of small reads, and waiting for each in turn would take seconds. So the work is
// attempted without waiting. Where it lacks a block it notes that, guesses the entry, and goes on to find
// what else it will lack. All that was noted is then fetched at once, and the work runs again. Only an
// attempt that made no guess counts, so the result is exactly that of local tables.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <optional>

#include "db/format/byte_source.hpp"
#include "platform/http.hpp"

namespace morris {

/// Ends an attempt that cannot go on until more is fetched. It is no std::exception, so that no handler of
/// errors takes it for one.
struct NotFetched {};

/// The attempts at one piece of work, and the replies that have come for it. For one thread at a time.
class Rounds {
 public:
  /// Is given each reply from a URL as it comes.
  using Keep = std::function<void(const Transfer&)>;

  /// The rounds whose attempt this thread is making, or null.
  static Rounds* current();

  /// Runs `work`, and returns whether that counts. If it does not, fetch what is `wanted` and try again. An
  /// exception passes only if it does not follow a guess.
  bool attempt(const std::function<void()>& work);
  /// Takes the transfers that the last attempt asks for. Ranges that touch are joined.
  std::vector<Transfer> wanted();
  void receive(Transfer reply);

  /// The reply that holds the range, or the last one if the host keeps failing. If it has yet to be fetched,
  /// this notes that and throws NotFetched. A range of size 0 is the whole file.
  const Transfer& get(const std::string& url, ByteRange range, const Keep& keep = {});
  /// Has the range fetched along with others, if there is another round.
  void hint(const std::string& url, ByteRange range, const Keep& keep);

  /// For a handler of NotFetched that goes on with a guess.
  static void note_guess();
  /// Whether the attempt has guessed, and so will not count.
  static bool is_guessing();
  /// Throws NotFetched if the attempt has guessed. It goes before costly work that depends on what was read.
  static void stop_if_guessing();
  /// Runs a part of the work that does not depend on the other parts, so that its guesses neither stop them
  /// nor are mistaken for theirs.
  static void run_apart(const std::function<void()>& part);

 private:
  struct Resource {
    Keep keep;
    std::vector<ByteRange> wanted;
    std::list<Transfer> replies;
  };

  /// Null if the range is still to be fetched, which is then noted.
  const Transfer* find(const std::string& url, ByteRange range, const Keep& keep);
  /// Returns whether `work` ended without a guess.
  [[nodiscard]] bool run_guarded(const std::function<void()>& work) const;

  std::map<std::string, Resource> resources_;
  bool guessing_ = false;
  /// Whether a part that ran apart has guessed.
  bool part_guessed_ = false;
};

/// Attempts `work` and fetches what it wants, until it counts.
void run_in_rounds(const std::function<void()>& work);

/// Returns `work()`, which must have no effect but its result. If its tables are `remote` it runs in rounds,
/// unless it is already part of an attempt.
template <class Work>
auto in_rounds(bool remote, Work&& work) {
  if (!remote || Rounds::current() != nullptr) return work();
  std::optional<decltype(work())> result;
  run_in_rounds([&] { result = work(); });
  return std::move(result).value();
}

}  // namespace morris
