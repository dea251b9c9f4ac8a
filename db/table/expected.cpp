#include "db/table/expected.hpp"

#include <map>
#include <mutex>
#include <sstream>

#include "solver/game/embedded.hpp"

namespace morris {

std::span<const EmbeddedFile> embedded_hashes();

namespace {

using Hashes = std::map<FileId, std::uint64_t>;

/// A line has a subspace, then the hashes of its wins, losses, win depths and loss depths, as far as they are
/// known.
Hashes parse_hashes(std::string_view text) {
  Hashes hashes;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    Subspace s;
    char dash = 0;
    fields >> s.mover >> dash >> s.other >> dash >> s.mover_hand >> dash >> s.other_hand >> std::hex;
    for (const Content content : {Content::values, Content::depths}) {
      for (const Marks marks : {Marks::wins, Marks::losses}) {
        if (std::uint64_t hash = 0; fields >> hash) hashes[{{s, marks}, content}] = hash;
      }
    }
  }
  return hashes;
}

}  // namespace

std::optional<std::uint64_t> expected_hash(const Folder& folder, const FileId& file) {
  if (!folder.definition().built_in) return std::nullopt;
  static std::mutex mutex;
  static std::map<std::string, Hashes> games;
  const std::scoped_lock lock(mutex);
  const auto [game, is_new] = games.try_emplace(folder.game().name());
  for (const EmbeddedFile& list : is_new ? embedded_hashes() : std::span<const EmbeddedFile>()) {
    if (list.name == game->first + ".txt") game->second = parse_hashes(list.content);
  }
  const auto found = game->second.find(file);
  return found == game->second.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace morris
