#include "db/verify/proof_record.hpp"

#include <fmt/format.h>

namespace morris {
namespace {

constexpr std::uint64_t max_record_keys = std::uint64_t{1} << 20;

std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
  return checksum(bytes_of(std::span(text)), seed);
}

}  // namespace

// The file is a plain list of keys. A damaged key matches no proof, so it needs no checksum.
ProofRecord::ProofRecord(const std::filesystem::path& directory, const Archive& archive,
                         std::string_view version)
    : seed_(hash_text(version, archive.fingerprint())) {
  if (directory.empty()) return;
  create_folder(directory);
  const std::string place = resolved(archive.path()).string();
  file_ = File::create(directory / fmt::format("proof-{:016x}", hash_text(place, 0)));
  std::vector<std::uint64_t> keys(std::min(file_->size() / 8, max_record_keys));
  end_ = file_->read(0, {reinterpret_cast<std::uint8_t*>(keys.data()), 8 * keys.size()}) / 8 * 8;
  keys_.insert(keys.begin(), keys.end());
}

std::uint64_t ProofRecord::key(const std::vector<const TableFile*>& sources) const {
  std::uint64_t key = seed_;
  for (const TableFile* file : sources) key = checksum(encode(file->header()), key);
  return key;
}

bool ProofRecord::add(std::uint64_t key) {
  try {
    if (file_) file_->write(end_, bytes_of(std::span<const std::uint64_t>(&key, 1)));
    end_ += 8;
    return true;
  } catch (const SystemError&) {
    file_.reset();
    return false;
  }
}

void ProofRecord::remove() {
  if (file_) remove_path(file_->path());
  file_.reset();
  keys_.clear();
}

}  // namespace morris
