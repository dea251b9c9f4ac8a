// A bundle as the archive of a game: a file on this machine, a file at a URL, or the tables of a site.
#pragma once

#include <atomic>
#include <mutex>

#include "db/bundle/bundle.hpp"
#include "db/format/archive.hpp"

namespace morris {

/// Where a bundle is.
struct BundleLocation {
  /// A path, or for a remote bundle the URL of its file or its site.
  std::string address;
  bool remote = false;

  /// Empty if the database is a folder. Throws InputError for a URL that cannot be read.
  static std::optional<BundleLocation> of(const std::filesystem::path& database);

  /// What messages call it. A URL loses its password and its query, which may be secret.
  [[nodiscard]] std::filesystem::path name() const;
  /// Opens the bundle. A site has one for each game, of which `fingerprint` chooses. Null if there is none.
  [[nodiscard]] std::shared_ptr<const Bundle> open(std::uint64_t fingerprint) const;
};

/// The bundle is opened when it is first needed, and again once it has been replaced.
class BundleArchive final : public Archive {
 public:
  BundleArchive(Game game, BundleLocation location)
      : Archive(std::move(game), location.remote), location_(std::move(location)), name_(location_.name()) {}

  [[nodiscard]] const BundleLocation& location() const { return location_; }
  [[nodiscard]] const std::filesystem::path& path() const override { return name_; }
  [[nodiscard]] std::uint32_t version(bool exact) const override;

 private:
  /// Null if there is no bundle, or if it is of another game.
  [[nodiscard]] std::shared_ptr<const Bundle> own_bundle() const;
  [[nodiscard]] std::shared_ptr<const Bundle> bundle() const;
  [[nodiscard]] std::vector<FileId> list_files() const override;
  [[nodiscard]] std::unique_ptr<ByteSource> open_source(const FileId& file) const override;
  [[nodiscard]] std::string explained(const std::string& message) const override;

  BundleLocation location_;
  std::filesystem::path name_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Bundle> bundle_;
  mutable std::atomic<std::uint32_t> version_ = 1;
};

/// The archive that a user means by a database: a folder or a bundle.
std::shared_ptr<const Archive> open_archive(Game game, const std::filesystem::path& database);

}  // namespace morris
