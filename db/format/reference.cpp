#include "db/format/reference.hpp"

#include <charconv>
#include <map>
#include <mutex>
#include <sstream>

#include "db/format/folder.hpp"
#include "platform/embedded.hpp"
#include "platform/fork_guard.hpp"

namespace morris {

std::span<const EmbeddedFile> embedded_hashes();
std::span<const EmbeddedFile> embedded_sizes();
std::span<const EmbeddedFile> embedded_endings();

namespace {

constexpr std::array<std::pair<TableKind, Content>, 6> listed_files = {{{TableKind::wins, Content::values},
                                                                        {TableKind::losses, Content::values},
                                                                        {TableKind::wins, Content::metric},
                                                                        {TableKind::losses, Content::metric},
                                                                        {TableKind::draws, Content::values},
                                                                        {TableKind::draws, Content::metric}}};

std::istringstream list_of(std::span<const EmbeddedFile> lists, const std::string& game) {
  const auto list = std::ranges::find(lists, game + ".txt", &EmbeddedFile::first);
  return std::istringstream(list == lists.end() ? "" : std::string(list->second));
}

/// A list for each game, read when first needed. A line has a subspace, then a number for each of the
/// `listed_files`. One that is not known is a hyphen, or is left off the end.
class NumberLists {
 public:
  NumberLists(std::span<const EmbeddedFile> lists, int base) : lists_(lists), base_(base) {}

  std::optional<std::uint64_t> find(const std::string& game, const FileId& file) {
    const std::scoped_lock lock(mutex_);
    if (!games_.contains(game)) games_.emplace(game, read(game));
    const Numbers& numbers = games_.at(game);
    const auto found = numbers.find(file);
    return found == numbers.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  using Numbers = std::map<FileId, std::uint64_t>;

  [[nodiscard]] Numbers read(const std::string& game) const {
    std::istringstream lines = list_of(lists_, game);
    Numbers numbers;
    for (std::string line; std::getline(lines, line);) {
      std::string_view rest = line;
      const std::optional<Subspace> subspace = take_subspace(rest);
      if (!subspace) continue;
      std::istringstream fields{std::string(rest)};
      for (const auto& [kind, content] : listed_files) {
        std::string field;
        fields >> field;
        if (std::uint64_t number = 0;
            std::from_chars(field.data(), field.data() + field.size(), number, base_).ec == std::errc())
          numbers[{{*subspace, kind}, content}] = number;
      }
    }
    return numbers;
  }

  std::span<const EmbeddedFile> lists_;
  int base_;
  std::mutex mutex_;
  std::map<std::string, Numbers> games_;
};

}  // namespace

std::optional<std::uint64_t> reference_hash(const Archive& archive, const FileId& file) {
  const ForkGuard guard;
  static NumberLists hashes(embedded_hashes(), 16);
  return hashes.find(built_in_name(archive.definition()), file);
}

std::optional<std::uint64_t> reference_size(const std::string& game, const FileId& file) {
  const ForkGuard guard;
  static NumberLists sizes(embedded_sizes(), 10);
  return sizes.find(game, file);
}

// The fingerprint decides, so that the same rules rank alike under any name.
std::optional<EndgameOrder> reference_endgames(const Archive& archive) {
  for (const auto& [file, text] : embedded_endings()) {
    const std::string name = std::filesystem::path(file).stem();
    if (fingerprint(Game::built_in(name)) != archive.fingerprint()) continue;
    std::vector<PieceCounts> ascending;
    std::istringstream lines = list_of(embedded_endings(), name);
    for (std::string line; std::getline(lines, line);) {
      if (PieceCounts endgame; std::istringstream(line) >> endgame.first >> endgame.second)
        ascending.push_back(endgame);
    }
    return EndgameOrder(std::move(ascending));
  }
  return std::nullopt;
}

}  // namespace morris
