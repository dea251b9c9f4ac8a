// Compares the tables with those of Malom, the solver of Gábor E. Gévay and Gábor Danner.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>
#include <map>
#include <set>
#include <sstream>

#include "db/probe/prober.hpp"
#include "morris/verify.hpp"
#include "platform/file.hpp"
#include "platform/parallel.hpp"
#include "solver/game/malom_points.hpp"

namespace morris {
namespace {

constexpr std::uint64_t max_bases_bytes = std::uint64_t{1} << 20;
constexpr std::uint64_t malom_header_bytes = 64;
constexpr int malom_version = 2;
constexpr int malom_entry_bytes = 3;
constexpr int malom_entry_bits = 8 * malom_entry_bytes;

std::string variant_of(const Archive& archive) {
  for (const auto& [game, variant] : {std::pair("nine-mens-morris", "std"),
                                      std::pair("lasker-morris", "lask"), std::pair("morabaraba", "mora")}) {
    if (fingerprint(Game::built_in(game)) == archive.fingerprint()) return variant;
  }
  throw InputError(
      fmt::format("Malom has no tables for {}, only for nine-mens-morris, lasker-morris and morabaraba",
                  describe(archive.game())));
}

[[noreturn]] void refuse_file(const std::filesystem::path& path, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", path.string(), cause));
}

bool holds_tables(const std::filesystem::path& folder, const std::string& variant) {
  std::error_code unreadable;
  return std::ranges::any_of(names_in(folder, unreadable), [&](const std::string& name) {
    return name.starts_with(variant + '_') && name.ends_with(".sec2");
  });
}

/// Malom's downloads unpack into a folder of their own.
std::filesystem::path folder_of_tables(const std::filesystem::path& directory, const std::string& variant) {
  if (holds_tables(directory, variant)) return directory;
  std::set<std::string> names;
  std::error_code unreadable;
  for (const std::string& name : names_in(directory, unreadable)) {
    if (holds_tables(directory / name, variant)) names.insert(name);
  }
  if (names.size() > 1)
    refuse_file(directory,
                fmt::format("several folders hold tables: choose one of {}", fmt::join(names, ", ")));
  return names.empty() ? directory : directory / *names.begin();
}

File open_theirs(const std::filesystem::path& path) {
  std::optional<File> file = File::open(path);
  if (!file) refuse_file(path, "there is no such file, and Malom's tables cannot be read without it");
  return std::move(*file);
}

constexpr int sign_extend(std::uint32_t field, int bits) {
  return static_cast<std::int32_t>(field << (32 - bits)) >> (32 - bits);
}

/// One of Malom's tables: a header, an entry of two signed keys for each position, and then the second keys
/// that were too large for their entries.
class KeyFile {
 public:
  KeyFile(const std::filesystem::path& path, std::uint64_t entries) : file_(open_theirs(path)) {
    const std::vector<std::int32_t> header = numbers(0, 3);
    first_bits_ = header[2];
    if (header[0] != malom_version || header[1] != malom_entry_bytes || first_bits_ < 1 ||
        first_bits_ >= malom_entry_bits) {
      refuse_file(path, "this is not a table in version 2 of Malom's format");
    }
    const std::uint64_t end = malom_header_bytes + entries * malom_entry_bytes;
    const auto large = static_cast<std::uint32_t>(numbers(end, 1)[0]);
    if (large > entries || file_.size() != end + 4 + std::uint64_t{8} * large) {
      refuse_file(path, "its size is not that of its subspace");
    }
    const std::vector<std::int32_t> pairs = numbers(end + 4, std::size_t{2} * large);
    for (std::size_t i = 0; i < pairs.size(); i += 2) large_keys_[pairs[i]] = pairs[i + 1];
  }

  [[nodiscard]] std::vector<std::pair<int, int>> keys(std::uint64_t first, std::size_t size) const {
    std::vector<std::uint8_t> bytes(size * malom_entry_bytes);
    read(malom_header_bytes + first * malom_entry_bytes, bytes);
    const int second_bits = malom_entry_bits - first_bits_;
    std::vector<std::pair<int, int>> found(size);
    for (std::size_t i = 0; i < size; ++i) {
      std::uint32_t entry = 0;
      std::memcpy(&entry, &bytes[i * malom_entry_bytes], malom_entry_bytes);
      found[i] = {sign_extend(entry, first_bits_), sign_extend(entry >> first_bits_, second_bits)};
      if (found[i].second != -(1 << (second_bits - 1))) continue;
      const auto large = large_keys_.find(first + i);
      if (large == large_keys_.end())
        refuse_file(file_.path(), fmt::format("entry {} has lost its key", first + i));
      found[i].second = large->second;
    }
    return found;
  }

 private:
  void read(std::uint64_t offset, std::span<std::uint8_t> out) const {
    if (file_.read(offset, out) != out.size()) refuse_file(file_.path(), "the file is truncated");
  }

  [[nodiscard]] std::vector<std::int32_t> numbers(std::uint64_t offset, std::size_t size) const {
    std::vector<std::int32_t> found(size);
    read(offset, {reinterpret_cast<std::uint8_t*>(found.data()), 4 * size});
    return found;
  }

  File file_;
  int first_bits_ = 0;
  std::map<std::uint64_t, int> large_keys_;
};

class Malom {
 public:
  Malom(Prober& prober, const std::filesystem::path& directory);

  /// The files of the game's tables that are in the directory.
  [[nodiscard]] const std::map<Subspace, std::filesystem::path>& tables() const { return tables_; }

  /// Throws MissingTable if we do not have the subspace. `advance` is told of the share done.
  MalomComparison compare(const Subspace& s, const std::function<void(double)>& advance);

 private:
  [[nodiscard]] Bitboard ours(Bitboard theirs) const { return permute(our_points_, theirs); }
  const std::vector<Bitboard>& rows(int pieces);
  void read_bases(const std::filesystem::path& path);
  void read_ranks();
  void compare_entry(const Sides& sides, Value theirs, MalomComparison& result);

  Prober& prober_;
  Permutation our_points_{};
  Permutation their_points_{};
  std::map<Subspace, std::filesystem::path> tables_;
  std::array<std::vector<Bitboard>, max_pieces + 1> rows_;
  /// The number that each table's keys are counted from.
  std::map<Subspace, int> bases_;
  /// The rank that each of Malom's keys of a draw stands for. Empty unless Malom gives each endgame to the
  /// side that we do.
  std::map<std::int64_t, Rank> ranks_;
  /// The rank up to which Malom orders the endgames as we do. Those beyond it count as one.
  int ordered_alike_ = 0;
  int loss_key_ = 0;
  int win_key_ = 0;
};

// The key of a draw is the base of its endgame.
void Malom::read_ranks() {
  const EndgameOrder& endgames = prober_.tables().endgames();
  ranks_ = {{0, Rank{}}};
  ordered_alike_ = endgames.top();
  for (int number = endgames.top(), least_above = INT_MAX; number > 0; --number) {
    const Rank rank = endgames.rank(number);
    const auto base = bases_.find({rank.own, rank.other, 0, 0});
    if (base == bases_.end() || base->second <= 0) return ranks_.clear();
    if (base->second >= least_above) ordered_alike_ = number - 1;
    least_above = std::min(least_above, base->second);
    ranks_[base->second] = rank;
    ranks_[-base->second] = -rank;
  }
}

void Malom::compare_entry(const Sides& sides, Value theirs, MalomComparison& result) {
  Value value = prober_.value(sides);
  bool agree = value.outcome == theirs.outcome;
  ++result.values;
  if (!agree) theirs.rank.reset();
  if (agree && value.plies) {
    ++result.depths;
    agree = value.plies == theirs.plies;
  }
  if (theirs.rank) {
    ++result.ranks;
    const RankScore score = prober_.rank(sides);
    if (score.is_drawn()) value.rank = prober_.tables().endgames().rank(score.rank);
    const auto lumped = [&](int rank) { return std::clamp(rank, -ordered_alike_ - 1, ordered_alike_ + 1); };
    agree = score.is_drawn() && lumped(score.rank) == lumped(theirs.rank->number);
  }
  if (!agree && result.differences++ == 0)
    result.first = {prober_.archive().game().position(sides), value, theirs};
}

Malom::Malom(Prober& prober, const std::filesystem::path& directory) : prober_(prober) {
  const Archive& archive = prober.archive();
  const std::string variant = variant_of(archive);
  for (Point theirs = 0; theirs < max_points; ++theirs) {
    our_points_[theirs] = archive.game().find_point(malom_points[theirs]).value_or(0);
    their_points_[our_points_[theirs]] = theirs;
  }
  if (!is_folder(directory)) refuse_file(directory, "there is no such folder");
  const std::filesystem::path holder = folder_of_tables(directory, variant);
  for (const Subspace& s : all_subspaces(archive.definition())) {
    auto path =
        holder / fmt::format("{}_{}_{}_{}_{}.sec2", variant, s.mover, s.other, s.mover_hand, s.other_hand);
    if (is_there(path)) tables_.emplace(s, std::move(path));
  }
  if (!tables_.empty()) read_bases(holder / (variant + ".secval"));
}

void Malom::read_bases(const std::filesystem::path& path) {
  const File file = open_theirs(path);
  if (file.size() > max_bases_bytes) refuse_file(path, "the file is larger than 1 MiB");
  std::string text(file.size(), ' ');
  text.resize(file.read(0, {reinterpret_cast<std::uint8_t*>(text.data()), text.size()}));
  std::istringstream in(text);
  std::string loss_label;
  std::string win_label;
  int lines = 0;
  if (!(in >> loss_label >> loss_key_ >> win_label >> win_key_ >> lines) || loss_label != "virt_loss_val:" ||
      win_label != "virt_win_val:") {
    refuse_file(path, "it does not begin with virt_loss_val, virt_win_val and a count");
  }
  Subspace s;
  for (int base = 0; in >> s.mover >> s.other >> s.mover_hand >> s.other_hand >> base;) bases_[s] = base;
  for (const auto& [subspace, table] : tables_) {
    if (!bases_.contains(subspace)) refuse_file(path, "it has no line for " + table.filename().string());
  }
}

// Each of our rows is one symmetry class. Malom takes its least image in its own numbering.
const std::vector<Bitboard>& Malom::rows(int pieces) {
  const Index& index = prober_.archive().index();
  std::vector<Bitboard>& sets = rows_.at(pieces);
  if (!sets.empty()) return sets;
  for (const Bitboard row : index.rows(pieces)) {
    Bitboard least = ~Bitboard{0};
    for (int symmetry = 0; symmetry < index.symmetry_count(); ++symmetry) {
      least = std::min(least, permute(their_points_, index.transform(symmetry, row)));
    }
    sets.push_back(least);
  }
  std::ranges::sort(sets);
  return sets;
}

MalomComparison Malom::compare(const Subspace& s, const std::function<void(double)>& advance) {
  const std::filesystem::path& path = tables_.at(s);
  const int base = bases_.at(s);
  for (const TableKind kind : wins_and_losses) static_cast<void>(prober_.archive().open({{s, kind}}));
  const std::vector<Bitboard>& movers = rows(s.mover);
  const std::uint64_t columns = binomial(max_points - s.mover, s.other);
  const KeyFile file(path, movers.size() * columns);
  const bool ranked = prober_.tables().find_with_metric(draws_of(s)) != nullptr;
  if (ranked) read_ranks();
  std::vector<MalomComparison> by_row(movers.size());
  parallel_for(movers.size(), [&](std::uint64_t row) {
    const auto keys = file.keys(row * columns, columns);
    const Bitboard free = first_points(max_points) & ~movers[row];
    std::size_t column = 0;
    for_each_column(max_points - s.mover, s.other, [&](Column other) {
      const auto [first, second] = keys[column++];
      // An entry like this points to a symmetric position, which is compared in its turn.
      if (first == 0 && second < 0) return;
      const std::int64_t key = std::int64_t{first} + base;
      Value theirs;
      if (first != 0 && key == win_key_) theirs = {Outcome::win, second};
      if (first != 0 && key == loss_key_) theirs = {Outcome::loss, second};
      const Sides sides{ours(movers[row]), ours(to_points(other, free)), s.mover_hand, s.other_hand};
      if (theirs.outcome == Outcome::draw && ranked && !ranks_.empty()) {
        if (!ranks_.contains(key))
          refuse_file(path, fmt::format("it has a draw of key {}, which is that of no ending", key));
        theirs.rank = ranks_.at(key);
      }
      compare_entry(sides, theirs, by_row[row]);
    });
    advance(static_cast<double>(row) / static_cast<double>(movers.size()));
  });

  MalomComparison total{path, s};
  for (const MalomComparison& part : by_row) {
    total.values += part.values;
    total.depths += part.depths;
    total.ranks += part.ranks;
    total.differences += part.differences;
    if (!total.first) total.first = part.first;
  }
  return total;
}

}  // namespace

void compare_with_malom(const Database& database, const std::filesystem::path& directory,
                        const std::function<void(const MalomComparison&)>& visit, const Job& job) {
  const JobScope scope(job);
  Malom malom(database.impl(), directory);
  for (double done = 0; const auto& [subspace, path] : malom.tables()) {
    const std::string name = path.filename().string();
    MalomComparison found{path, subspace};
    try {
      found = malom.compare(subspace, [&](double share) {
        report_progress((done + share) / static_cast<double>(malom.tables().size()), name);
      });
    } catch (const MissingTable& error) {
      found.missing = error;
    }
    visit(found);
    ++done;
  }
}

}  // namespace morris
