// Samples positions from games.
//
// Games are played in batches, every game of a batch one ply at a time, so that their positions share
// subspaces and blocks. Each game has its own random numbers and is visited whole, so the size of a batch
// changes nothing.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "db/arrays/keys.hpp"
#include "db/arrays/move_index.hpp"
#include "db/arrays/probe_many.hpp"
#include "db/survey/summary.hpp"
#include "platform/parallel.hpp"

namespace morris {
namespace {

constexpr std::uint64_t first_batch_games = 64;
/// The most positions in a batch, at some 70 bytes each.
constexpr std::uint64_t most_batch_positions = 5'000'000;

/// The finaliser of SplitMix64: one to one, and every bit of the result depends on all of the input.
constexpr std::uint64_t scramble(std::uint64_t number) {
  number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9;
  number = (number ^ number >> 27) * 0x94D049BB133111EB;
  return number ^ number >> 31;
}

/// A set of keys at 11 to 22 bytes each, where std::unordered_set takes over 40.
class KeySet {
 public:
  /// Returns false if the key was there already. A key may not have all its bits set, which marks an empty
  /// slot.
  bool insert(std::uint64_t key) {
    if (4 * size_ >= 3 * slots_.size()) grow();
    std::uint64_t& slot = slot_for(key);
    if (slot == key) return false;
    slot = key;
    ++size_;
    return true;
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[home_of(key)]); }

 private:
  static constexpr std::uint64_t vacant = ~std::uint64_t{0};

  [[nodiscard]] std::size_t home_of(std::uint64_t key) const { return scramble(key) & (slots_.size() - 1); }

  std::uint64_t& slot_for(std::uint64_t key) {
    std::size_t slot = home_of(key);
    while (slots_[slot] != vacant && slots_[slot] != key) slot = (slot + 1) & (slots_.size() - 1);
    return slots_[slot];
  }

  void grow() {
    for (const std::uint64_t key : std::exchange(slots_, std::vector(2 * slots_.size(), vacant))) {
      if (key != vacant) slot_for(key) = key;
    }
  }

  std::vector<std::uint64_t> slots_ = std::vector(1024, vacant);
  std::size_t size_ = 0;
};

constexpr double share_of(std::uint64_t bits) { return static_cast<double>(bits >> 11) * 0x1p-53; }

/// A generator of random numbers whose state is small enough to give each game its own.
class SplitMix64 {
 public:
  SplitMix64(std::uint64_t seed, std::uint64_t game) : state_(scramble(scramble(seed) + game)) {}

  std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15); }

 private:
  std::uint64_t state_;
};

/// The games that are not over after some number of plies, in their order.
struct Ply {
  std::vector<Position> positions;
  std::vector<std::uint64_t> keys;
  Labels labels;
};

struct Batch {
  std::vector<Ply> plies;
  /// For each game, the number of `plies` that have a position of it.
  std::vector<int> lengths;
};

struct LiveGame {
  std::size_t number = 0;
  SplitMix64 random;
  Position position;
  bool over = false;
};

void make_move(const Game& game, LiveGame& live, std::span<const MoveIndex> optimal, double random_moves) {
  Move move;
  if (share_of(live.random.next()) < random_moves) {
    const std::vector<Move> moves = game.moves(live.position);
    move = moves[live.random.next() % moves.size()];
  } else {
    move = MoveNumbers(game.definition()).move_at(optimal[live.random.next() % optimal.size()]);
  }
  live.position = game.play(live.position, move).without_history();
  live.over = game.ending(live.position).has_value();
}

Batch play_batch(Prober& prober, const PlayOptions& options, std::uint64_t first_game, std::size_t games) {
  const Game& game = prober.archive().game();
  Batch batch{.lengths = std::vector<int>(games)};
  std::vector<LiveGame> live;
  live.reserve(games);
  for (std::size_t i = 0; i < games; ++i)
    live.push_back({i, SplitMix64(options.seed, first_game + i), game.start()});

  while (!live.empty() && std::ssize(batch.plies) < options.game_plies) {
    Ply& ply = batch.plies.emplace_back();
    ply.positions.reserve(live.size());
    for (const LiveGame& one : live) ply.positions.push_back(one.position);
    ply.labels = label(prober, live.size(), [&](std::size_t i) { return ply.positions[i]; }, options.keep);
    ply.keys.resize(live.size());
    for_each_range(live.size(), [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i) {
        ply.keys[i] = canonical_key(prober.archive().index(), live[i].position.sides());
        ++batch.lengths[live[i].number];
        make_move(game, live[i], ply.labels.optimal[i], options.random_moves);
      }
    });
    std::erase_if(live, [](const LiveGame& one) { return one.over; });
  }
  return batch;
}

class Sampler {
 public:
  Sampler(Prober& prober, const PlayOptions& options, const std::function<void(const PlayedPosition&)>& visit)
      : prober_(prober), options_(options), visit_(visit) {}

  std::uint64_t run() {
    for (std::uint64_t games = first_batch_games; !is_done();) {
      const std::uint64_t before = sampled_;
      visit_games(play_batch(prober_, options_, games_, games));
      report_progress(static_cast<double>(sampled_) / static_cast<double>(options_.size), "playing games");
      games = next_batch(games, sampled_ - before);
    }
    return sampled_;
  }

 private:
  [[nodiscard]] bool is_done() const {
    return sampled_ == options_.size || games_without_new_ == fruitless_games;
  }

  /// The games for the next batch: a few more than would bring the remaining positions at the last batch's
  /// yield.
  [[nodiscard]] std::uint64_t next_batch(std::uint64_t games, std::uint64_t yield) const {
    const double needed = static_cast<double>(options_.size - sampled_) * static_cast<double>(games) /
                          static_cast<double>(yield + 1);
    const std::uint64_t most = std::min(16 * games, most_batch_positions / options_.game_plies);
    return static_cast<std::uint64_t>(std::min(1.05 * needed + first_batch_games, static_cast<double>(most)));
  }

  void visit_games(const Batch& batch) {
    std::vector<std::size_t> next_rows(batch.plies.size());
    for (const int length : batch.lengths) {
      check_cancelled();
      const std::uint64_t before = sampled_;
      for (int ply = 0; ply < length; ++ply) seen_.prefetch(batch.plies[ply].keys[next_rows[ply]]);
      for (int ply = 0; ply < length && !is_done(); ++ply) visit_if_new(batch.plies[ply], next_rows[ply]++);
      ++games_;
      games_without_new_ = sampled_ == before ? games_without_new_ + 1 : 0;
      if (is_done()) return;
    }
  }

  void visit_if_new(const Ply& ply, std::size_t row) {
    const std::uint64_t key = ply.keys[row];
    if (!seen_.insert(key)) return;
    const Value value = value_at(prober_.archive().definition().rules, ply.labels.values, row);
    if (value.outcome != Outcome::draw && !count_of(value) && !std::exchange(has_noted_depths_, true))
      report_note(missing_plies_note);
    ++sampled_;
    visit_(
        {ply.positions[row], key, value, ply.labels.optimal[row], is_for_testing(key, options_.test_share)});
  }

  Prober& prober_;
  const PlayOptions& options_;
  const std::function<void(const PlayedPosition&)>& visit_;
  KeySet seen_;
  std::uint64_t games_ = 0;
  std::uint64_t sampled_ = 0;
  int games_without_new_ = 0;
  bool has_noted_depths_ = false;
};

void check_share(double share, std::string_view name) {
  const bool in_range = share >= 0 && share <= 1;
  if (!in_range) throw InputError(fmt::format("the share of {} is from 0 to 1, not {}", name, share));
}

}  // namespace

bool is_for_testing(std::uint64_t key, double test_share) { return share_of(scramble(key)) < test_share; }

std::uint64_t sample_play(const Database& database, const PlayOptions& options,
                          const std::function<void(const PlayedPosition&)>& visit, const Job& job) {
  check_share(options.random_moves, "random moves");
  check_share(options.test_share, "positions for testing");
  if (options.game_plies < 1 || options.game_plies > max_game_plies)
    throw InputError(
        fmt::format("a game has from 1 to {} plies, not {}", max_game_plies, options.game_plies));
  if (database.game().ending(database.game().start())) return 0;
  const JobScope scope(job);
  try {
    return Sampler(database.impl(), options, visit).run();
  } catch (const MissingTable& first) {
    throw Unsolved(first.subspace(), first.what(), {database.game().start().subspace()},
                   {options.keep == Keep::plies ? Depths::all : Depths::none});
  }
}

}  // namespace morris
