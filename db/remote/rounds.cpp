#include "db/remote/rounds.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace morris {
namespace {

/// How often a range is asked for before its failure is believed.
constexpr int most_tries = 3;

thread_local Rounds* current_rounds = nullptr;

bool covers(const Transfer& reply, ByteRange range) {
  if (reply.size == 0 || range.size == 0) return reply.size == range.size;
  return reply.offset <= range.offset && range.offset + range.size <= reply.offset + reply.size;
}

bool may_pass(const Transfer& reply) {
  return !reply.failure.empty() || reply.status == 429 || reply.status >= 500;
}

}  // namespace

Rounds* Rounds::current() { return current_rounds; }

bool Rounds::run_guarded(const std::function<void()>& work) const {
  try {
    work();
  } catch (const NotFetched&) {
    return false;
  } catch (...) {
    // Guesses may contradict each other, and so look like damage.
    if (!guessing_ && !part_guessed_) throw;
    return false;
  }
  return !guessing_;
}

bool Rounds::attempt(const std::function<void()>& work) {
  const auto leave = [outer = std::exchange(current_rounds, this)](Rounds*) { current_rounds = outer; };
  const std::unique_ptr<Rounds, decltype(leave)> scope(this, leave);
  guessing_ = part_guessed_ = false;
  return run_guarded(work) && !part_guessed_;
}

void Rounds::run_apart(const std::function<void()>& part) {
  Rounds* rounds = current_rounds;
  if (rounds == nullptr) return part();
  stop_if_guessing();
  if (!rounds->run_guarded(part)) rounds->part_guessed_ = true;
  rounds->guessing_ = false;
}

void Rounds::note_guess() { current_rounds->guessing_ = true; }

bool Rounds::is_guessing() { return current_rounds != nullptr && current_rounds->guessing_; }

void Rounds::stop_if_guessing() {
  if (is_guessing()) throw NotFetched();
}

const Transfer* Rounds::find(const std::string& url, ByteRange range, const Keep& keep) {
  Resource& resource = resources_[url];
  if (keep) resource.keep = keep;
  int tries = 0;
  for (const Transfer& reply : resource.replies) {
    if (covers(reply, range) && (!may_pass(reply) || ++tries == most_tries)) return &reply;
  }
  if (std::ranges::count(resource.wanted, range) == 0) resource.wanted.push_back(range);
  return nullptr;
}

const Transfer& Rounds::get(const std::string& url, ByteRange range, const Keep& keep) {
  const Transfer* reply = find(url, range, keep);
  if (reply == nullptr) throw NotFetched();
  return *reply;
}

void Rounds::hint(const std::string& url, ByteRange range, const Keep& keep) { find(url, range, keep); }

std::vector<Transfer> Rounds::wanted() {
  std::vector<Transfer> transfers;
  for (auto& [url, resource] : resources_) {
    std::ranges::sort(resource.wanted, {}, &ByteRange::offset);
    // A host that ignores ranges answers all of them at once.
    const bool sends_whole = std::ranges::count(resource.replies, 200, &Transfer::status) != 0;
    for (const ByteRange& range : std::exchange(resource.wanted, {})) {
      Transfer* last = transfers.empty() || transfers.back().url != url ? nullptr : &transfers.back();
      if (last != nullptr && (sends_whole || range.offset <= last->offset + last->size)) {
        last->size = std::max(last->size, range.offset + range.size - last->offset);
      } else {
        transfers.push_back({.url = url, .offset = range.offset, .size = range.size});
      }
    }
  }
  return transfers;
}

void Rounds::receive(Transfer reply) {
  Resource& resource = resources_[reply.url];
  if (resource.keep) resource.keep(reply);
  resource.replies.push_back(std::move(reply));
}

void run_in_rounds(const std::function<void()>& work) {
  Rounds rounds;
  while (!rounds.attempt(work)) {
    std::vector<Transfer> transfers = rounds.wanted();
    run_transfers(transfers);
    for (Transfer& reply : transfers) rounds.receive(std::move(reply));
  }
}

}  // namespace morris
