#include "morris/certify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "db/certify/closure.hpp"
#include "db/generate/draft.hpp"
#include "db/probe/prober.hpp"
#include "morris/text.hpp"
#include "platform/file.hpp"
#include "platform/parallel.hpp"
#include "platform/resources.hpp"
#include "solver/retrograde/memory_need.hpp"

namespace morris {
namespace {

/// The games whose rules are in proof/check.c and proof/lean.
constexpr std::array<std::string_view, 4> checked_games = {"nine-mens-morris", "six-mens-morris",
                                                           "five-mens-morris", "nine-holes"};

/// The depths that one subspace's replies read fit in this cache.
constexpr std::size_t depth_cache_bytes = std::size_t{1} << 30;
/// The share of the time that goes to the holds.
constexpr double holding_share = 0.35;
// What a certificate takes for each entry of the game's losses, as measured for Nine Men's Morris.
constexpr double memory_per_entry = 0.13;
constexpr double file_bytes_per_entry = 0.0022;
constexpr double seconds_per_entry = 1.3e-8;

void check_certifiable(const Archive& archive) {
  const Definition& game = archive.definition();
  if (!game.built_in || std::ranges::count(checked_games, game.name) == 0) {
    throw InputError(fmt::format("no checker knows the rules of {}: a certificate can be written for {}",
                                 describe(archive.game()), fmt::join(checked_games, ", ")));
  }
  if (game.rules.move_limit != 0)
    throw InputError(
        "a certificate takes no move limit: a game that is drawn without one is drawn under any");
  Tables tables(archive, 0);
  check_has_depths(tables);
}

void check_is_certificate(const std::filesystem::path& path) {
  if (!is_there(path)) return;
  if (const std::optional<File> file = is_file(path) ? File::open(path) : std::nullopt) {
    std::array<std::uint8_t, certificate_magic.size()> start{};
    if (file->read(0, start) == 0 || std::ranges::equal(start, certificate_magic)) return;
  }
  throw InputError(fmt::format(
      "{} is there already, and is no certificate: remove it, or choose another name", path.string()));
}

/// Finds the highest floor that both players can keep, short of all their pieces. That one fails in Nine
/// Men's Morris, and would take another solve to rule out.
std::unique_ptr<const Holds> highest_holds(const Archive& archive, const Job& job) {
  const Job holding = part_of(job, 0, holding_share);
  const JobScope scope(holding);
  const Definition& game = archive.definition();
  for (int floor = std::max(min_pieces, game.rules.pieces - 1); floor >= min_pieces; --floor) {
    auto holds = std::make_unique<const Holds>(game, archive.index(), floor);
    if (holds->includes_start()) return holds;
  }
  throw std::logic_error("the game is not a draw");
}

Listing choose_positions(const Archive& archive, const Job& job) {
  const std::unique_ptr<const Holds> holds = highest_holds(archive, job);
  const Job closing = part_of(job, holding_share, 1);
  const JobScope scope(closing);
  Tables tables(archive, depth_cache_bytes);
  return close_under_replies(*holds, tables);
}

}  // namespace

CertifyCost cost_to_certify(const Database& database, const std::filesystem::path& file, const Job& job) {
  const JobScope scope(job);
  const Archive& archive = archive_of(database);
  check_certifiable(archive);
  check_is_certificate(file);
  double entries = 0;
  for (const Subspace& subspace : all_subspaces(archive.definition()))
    entries += static_cast<double>(shape_of(archive.index(), {subspace, TableKind::losses}).entries());
  const MemoryLimit limit = memory_limit_within(std::nullopt);
  return {.memory = program_bytes + static_cast<std::uint64_t>(memory_per_entry * entries),
          .memory_available = std::min(limit.touched, limit.reserved),
          .disk = static_cast<std::uint64_t>(file_bytes_per_entry * entries),
          .disk_available = available_disk(absolute(file).parent_path()),
          .seconds = seconds_per_entry * entries / std::min(thread_count(), available_processors()),
          .threads = thread_count()};
}

Certificate certify(const Database& database, const std::filesystem::path& file, const Job& job) {
  const CertifyCost cost = cost_to_certify(database, file, job);
  if (cost.memory > cost.memory_available) {
    throw SystemError(fmt::format("not enough memory: this needs about {}, and {} is available",
                                  describe_bytes(cost.memory), describe_bytes(cost.memory_available)));
  }
  if (cost.disk > cost.disk_available) {
    throw SystemError(fmt::format("not enough disk: this needs about {}, and {} is free",
                                  describe_bytes(cost.disk), describe_bytes(cost.disk_available)));
  }

  // The draft is made first, so that a folder that cannot be written shows before the long work.
  const std::filesystem::path draft = file.string() + draft_extension;
  check_is_certificate(draft);
  const File output = File::create(draft);
  if (!output.try_lock()) throw SystemError(fmt::format("another process is writing {}", file.string()));
  try {
    const JobScope scope(job);
    const Archive& archive = archive_of(database);
    Listing listing = choose_positions(archive, job);
    Certificate written;
    for (const auto& [pieces, keys] : listing) written.positions += keys.size();
    const std::vector<std::uint8_t> bytes = encode_certificate(archive.definition(), std::move(listing));
    written.bytes = bytes.size();
    output.write(0, bytes);
    output.resize(bytes.size());
    output.sync();
    replace_file(draft, file);
    return written;
  } catch (...) {
    remove_path(draft);
    throw;
  }
}

}  // namespace morris
