// Samples positions from games.
//
// Games are played in batches. A placement or a capture cannot be undone, so all games pass through the same
// *stages* in the same order. A batch finishes each stage before it begins the next, a ply at a time, so that
// the few tables in use stay in the cache. Each game has its own random numbers and is visited whole, so the
// size of a batch changes nothing.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "db/arrays/keys.hpp"
#include "db/arrays/move_index.hpp"
#include "db/arrays/optimal_moves.hpp"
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

/// The positions of some games that have each made one more move.
struct Wave {
  std::vector<Position> positions;
  std::vector<std::uint64_t> keys;
  ValueRows values;
  MoveLists optimal;
};

struct Batch {
  /// Where a position lies among the waves.
  struct Place {
    std::uint32_t wave = 0;
    RowNumber row = 0;
  };

  std::vector<Wave> waves;
  /// The positions of each game.
  std::vector<std::vector<Place>> games;
};

struct LiveGame {
  std::size_t number = 0;
  SplitMix64 random;
  Position position;
  /// Whether the position is known to be drawn, since an optimal move led there from a draw.
  bool drawn = false;
  bool over = false;
};

/// The pieces in hand, all the pieces, and those of the stronger side. No move makes this greater.
using Stage = std::array<int, 3>;

Stage stage_of(const Subspace& s) {
  const int mover = s.mover + s.mover_hand;
  const int other = s.other + s.other_hand;
  return {s.mover_hand + s.other_hand, mover + other, std::max(mover, other)};
}

Wave label_games(Prober& prober, std::span<const LiveGame> games, Keep keep) {
  Wave wave{.keys = std::vector<std::uint64_t>(games.size())};
  std::vector<Sides> sides;
  std::vector<int> clocks;
  wave.positions.reserve(games.size());
  wave.values.outcomes.reserve(games.size());
  wave.values.plies.assign(games.size(), -1);
  for (const LiveGame& live : games) {
    wave.positions.push_back(live.position);
    wave.values.outcomes.push_back(live.drawn ? number_of(Outcome::draw) : undecided);
    sides.push_back(live.position.sides());
    clocks.push_back(live.position.clock());
  }
  decide_rows(prober, {sides, clocks}, wave.values);
  wave.optimal = optimal_lists(prober, {sides, clocks}, wave.values, keep);
  return wave;
}

void make_move(const Game& game, LiveGame& live, const Wave& wave, std::size_t row, double random_moves) {
  Move move;
  live.drawn = false;
  if (share_of(live.random.next()) < random_moves) {
    const std::vector<Move> moves = game.moves(live.position);
    move = moves[live.random.next() % moves.size()];
  } else {
    const std::span<const MoveIndex> optimal = wave.optimal[row];
    move = MoveNumbers(game.definition()).move_at(optimal[live.random.next() % optimal.size()]);
    live.drawn = wave.values.outcomes[row] == number_of(Outcome::draw);
  }
  live.position = game.play(live.position, move).without_history();
  live.over = game.ending(live.position).has_value();
}

Batch play_batch(Prober& prober, const PlayOptions& options, std::uint64_t first_game, std::size_t games) {
  const Game& game = prober.archive().game();
  Batch batch{.games = std::vector<std::vector<Batch::Place>>(games)};
  std::map<Stage, std::vector<LiveGame>, std::greater<>> waiting;
  for (std::size_t i = 0; i < games; ++i)
    waiting[stage_of(game.start().subspace())].push_back(
        {i, SplitMix64(options.seed, first_game + i), game.start()});

  while (!waiting.empty()) {
    std::vector<LiveGame> live = std::move(waiting.extract(waiting.begin()).mapped());
    const auto number = static_cast<std::uint32_t>(batch.waves.size());
    Wave& wave = batch.waves.emplace_back(label_games(prober, live, options.keep));
    for_each_range(live.size(), [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i) {
        wave.keys[i] = canonical_key(prober.archive().index(), live[i].position.sides());
        batch.games[live[i].number].push_back({number, static_cast<RowNumber>(i)});
        make_move(game, live[i], wave, i, options.random_moves);
      }
    });
    for (const LiveGame& one : live) {
      if (!one.over && std::ssize(batch.games[one.number]) < options.game_plies)
        waiting[stage_of(one.position.subspace())].push_back(one);
    }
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
    for (const std::vector<Batch::Place>& places : batch.games) {
      check_cancelled();
      const std::uint64_t before = sampled_;
      for (const auto [wave, row] : places) seen_.prefetch(batch.waves[wave].keys[row]);
      for (const auto [wave, row] : places) {
        if (!is_done()) visit_if_new(batch.waves[wave], row);
      }
      ++games_;
      games_without_new_ = sampled_ == before ? games_without_new_ + 1 : 0;
      if (is_done()) return;
    }
  }

  void visit_if_new(const Wave& wave, std::size_t row) {
    const std::uint64_t key = wave.keys[row];
    if (!seen_.insert(key)) return;
    const Value value = value_at(prober_.archive().definition().rules, wave.values, row);
    if (value.outcome != Outcome::draw && !count_of(value) && !std::exchange(has_noted_depths_, true))
      report_note(missing_plies_note);
    ++sampled_;
    visit_({wave.positions[row], key, value, wave.optimal[row], is_for_testing(key, options_.test_share)});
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
