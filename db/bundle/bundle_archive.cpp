#include "db/bundle/bundle_archive.hpp"

#include <fmt/format.h>

#include "db/format/folder.hpp"
#include "db/format/location.hpp"
#include "db/remote/remote_pages.hpp"
#include "db/remote/rounds.hpp"
#include "morris/stats.hpp"
#include "platform/fork_guard.hpp"
#include "platform/paths.hpp"

namespace morris {

std::optional<BundleLocation> BundleLocation::of(const std::filesystem::path& database) {
  if (std::optional<std::string> url = url_in(database.string())) return BundleLocation{*url, true};
  if (database.extension() != bundle_extension || is_folder(database)) return std::nullopt;
  return BundleLocation{database.string()};
}

std::filesystem::path BundleLocation::name() const { return remote ? shown_url(address) : address; }

std::shared_ptr<const Bundle> BundleLocation::open(std::uint64_t fingerprint) const {
  return in_rounds(remote, [&]() -> std::shared_ptr<const Bundle> {
    auto pages = remote ? open_remote_pages(address, fingerprint) : open_bundle_file(address);
    return pages ? std::make_shared<Bundle>(name(), std::move(pages)) : nullptr;
  });
}

std::uint32_t BundleArchive::version(bool exact) const {
  if (!exact) return version_;
  const ForkGuard guard;
  const std::scoped_lock lock(mutex_);
  if (bundle_ && bundle_->pages().is_stale()) bundle_ = nullptr;
  return bundle_ ? version_.load() : ++version_;
}

// No lock is held while the bundle is opened, since its host may be slow.
std::shared_ptr<const Bundle> BundleArchive::bundle() const {
  const auto keep = [&](std::shared_ptr<const Bundle> opened) {
    const ForkGuard guard;
    const std::scoped_lock lock(mutex_);
    if (!bundle_ && opened) {
      bundle_ = std::move(opened);
      ++version_;
    }
    return bundle_;
  };
  std::shared_ptr<const Bundle> known = keep(nullptr);
  return known ? known : keep(location_.open(fingerprint()));
}

std::shared_ptr<const Bundle> BundleArchive::own_bundle() const {
  std::shared_ptr<const Bundle> any = bundle();
  return any && any->header().fingerprint == fingerprint() ? any : nullptr;
}

std::vector<FileId> BundleArchive::list_files() const {
  std::vector<FileId> files;
  if (const std::shared_ptr<const Bundle> own = own_bundle()) {
    for (const auto& [file, member] : own->directory().members) files.push_back(file);
  }
  return files;
}

std::unique_ptr<ByteSource> BundleArchive::open_source(const FileId& file) const {
  const std::shared_ptr<const Bundle> own = own_bundle();
  return own ? own->open(file) : nullptr;
}

std::string BundleArchive::explained(const std::string& message) const {
  const std::shared_ptr<const Bundle> any = bundle();
  if (!any && location_.remote) return fmt::format("this site has no tables for {}", describe(game()));
  if (!any) return fmt::format("there is no file {}", name_.string());
  if (any->header().fingerprint == fingerprint()) return message;
  return fmt::format("{} holds the tables of {}, not of {}", name_.string(), describe(any->game()),
                     describe(game()));
}

std::shared_ptr<const Archive> open_archive(Game game, const std::filesystem::path& database) {
  if (std::optional<BundleLocation> location = BundleLocation::of(database))
    return std::make_shared<BundleArchive>(std::move(game), std::move(*location));
  return std::make_shared<Folder>(std::move(game), database);
}

std::optional<Game> game_of_tables(const std::filesystem::path& location) {
  const std::optional<BundleLocation> found = BundleLocation::of(location);
  if (!found) return game_of_folder(location);
  if (found->remote && is_site(found->address)) return std::nullopt;
  const std::shared_ptr<const Bundle> bundle = found->open(0);
  return bundle ? std::optional(bundle->game()) : std::nullopt;
}

}  // namespace morris
