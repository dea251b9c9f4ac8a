// Reads a bundle, wherever its pages are kept.
#pragma once

#include <memory>

#include "db/bundle/bundle_format.hpp"
#include "db/format/byte_source.hpp"
#include "morris/game.hpp"

namespace morris {

/// The pages of one bundle. A source must be safe to share between threads.
class PageSource {
 public:
  virtual ~PageSource() = default;

  /// Fills `out` with pages that have passed their checksums, or throws.
  virtual void read(std::uint64_t first, std::span<Page> out) const = 0;
  /// As in ByteSource.
  virtual void prefetch(PageRange /*pages*/) const {}
  [[nodiscard]] virtual bool is_stale() const = 0;
};

/// The pages of a file on this machine. Null if there is no such file.
std::shared_ptr<const PageSource> open_bundle_file(const std::filesystem::path& path);

class Bundle : public std::enable_shared_from_this<Bundle> {
 public:
  /// Reads the directory. `name` is what errors call the bundle.
  Bundle(std::filesystem::path name, std::shared_ptr<const PageSource> pages);

  [[nodiscard]] const PageSource& pages() const { return *pages_; }
  [[nodiscard]] const BundleHeader& header() const { return header_; }
  [[nodiscard]] const Directory& directory() const { return directory_; }
  /// The game that the directory defines.
  [[nodiscard]] Game game() const;

  /// The bytes that the file would have in a folder. Null if the bundle lacks it.
  [[nodiscard]] std::unique_ptr<ByteSource> open(const FileId& file) const;
  /// Reads a part of the content.
  void read(std::uint64_t offset, std::span<std::uint8_t> out) const;

 private:
  std::filesystem::path name_;
  std::shared_ptr<const PageSource> pages_;
  BundleHeader header_;
  Directory directory_;
};

}  // namespace morris
