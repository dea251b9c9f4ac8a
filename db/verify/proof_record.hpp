// Remembers which tables an unfinished proof has passed.
#pragma once

#include <set>

#include "db/format/archive.hpp"
#include "platform/file.hpp"

namespace morris {

/// The record lies outside the database, which may be read-only, and which must not vouch for itself.
class ProofRecord {
 public:
  /// Keeps nothing if `directory` is empty. Throws SystemError if the record cannot be opened.
  ProofRecord(const std::filesystem::path& directory, const Archive& archive, std::string_view version);

  /// Names a proof by the program and by the headers of all the files that it read. The hashes in those
  /// headers must have been recomputed from the entries.
  [[nodiscard]] std::uint64_t key(const std::vector<const TableFile*>& sources) const;

  [[nodiscard]] bool has(std::uint64_t key) const { return keys_.contains(key); }
  /// A failure to write costs only the chance to resume, and returns false.
  bool add(std::uint64_t key);
  void remove();

 private:
  std::uint64_t seed_;
  std::set<std::uint64_t> keys_;
  std::optional<File> file_;
  std::uint64_t end_ = 0;
};

}  // namespace morris
