#include "db/format/file_source.hpp"

#include "platform/pooled_file.hpp"

namespace morris {
namespace {

/// Hints are ignored, since a call to the system for each would cost a probe more than it saves.
class FileSource final : public ByteSource {
 public:
  FileSource(File file, bool keep_open) : path_(file.path()), stamp_(file.stamp()), header_(header_of(file)) {
    auto shared = std::make_shared<const File>(std::move(file));
    if (keep_open) {
      kept_open_ = std::move(shared);
    } else {
      pooled_.keep(std::move(shared));
    }
  }

  [[nodiscard]] const std::filesystem::path& name() const override { return path_; }
  [[nodiscard]] std::uint64_t size() const override { return stamp_.size; }

  [[nodiscard]] std::size_t read(std::uint64_t offset, std::span<std::uint8_t> out) const override {
    if (offset != 0 || out.size() != header_.size() || size() < out.size()) return file()->read(offset, out);
    std::ranges::copy(header_, out.begin());
    return out.size();
  }

  [[nodiscard]] bool is_stale() const override { return stamp_of(path_) != stamp_; }
  void release() const override { pooled_.close(); }

 private:
  using Header = std::array<std::uint8_t, header_bytes>;

  /// Zeros stand for any bytes that the file lacks.
  [[nodiscard]] Header header_of(const File& file) const {
    Header header{};
    if (size() > 0) static_cast<void>(file.read(0, header));
    return header;
  }

  // The header holds the table's hashes, so it tells whether the name still leads to the same table.
  [[nodiscard]] std::shared_ptr<const File> file() const {
    if (kept_open_) return kept_open_;
    if (auto open = pooled_.get()) return open;
    std::optional<File> found = File::open(path_);
    if (!found) throw DamagedTable(path_, "the file was removed while in use");
    if (header_of(*found) != header_) throw DamagedTable(path_, "the file was replaced while in use");
    auto reopened = std::make_shared<const File>(std::move(*found));
    pooled_.keep(reopened);
    return reopened;
  }

  std::filesystem::path path_;
  FileStamp stamp_;
  Header header_;
  std::shared_ptr<const File> kept_open_;
  mutable PooledFile pooled_;
};

}  // namespace

std::unique_ptr<ByteSource> open_file_source(const std::filesystem::path& path, bool keep_open) {
  std::optional<File> file = File::open(path);
  return file ? std::make_unique<FileSource>(std::move(*file), keep_open) : nullptr;
}

std::unique_ptr<TableFile> open_table_file(const std::filesystem::path& path, bool keep_open) {
  std::unique_ptr<ByteSource> source = open_file_source(path, keep_open);
  return source ? std::make_unique<TableFile>(std::move(source)) : nullptr;
}

}  // namespace morris
