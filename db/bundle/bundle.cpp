#include "db/bundle/bundle.hpp"

#include <fmt/format.h>

#include "db/format/archive.hpp"
#include "db/format/location.hpp"
#include "morris/rules.hpp"
#include "platform/file.hpp"

namespace morris {
namespace {

/// These pages hold the directory of a pack for play, so that it can come along with the header.
constexpr PageRange leading_pages{0, 48};

class FilePages final : public PageSource {
 public:
  explicit FilePages(File file) : file_(std::move(file)), stamp_(file_.stamp()) {
    Page first{};
    const BundleHeader header = decode_bundle_header(Bytes(first).first(file_.read(0, first)), file_.path());
    id_ = header.id;
    if (const std::uint64_t size = header.pages() * page_bytes; stamp_.size != size) {
      throw DamagedTable(file_.path(),
                         fmt::format("the file is {}: it has {} bytes, and its header says {}",
                                     stamp_.size < size ? "truncated" : "too long", stamp_.size, size));
    }
  }

  void read(std::uint64_t first, std::span<Page> out) const override {
    if (file_.read(first * page_bytes, writable_bytes(out)) != out.size_bytes())
      throw DamagedTable(file_.path(), "the file is truncated");
    for (std::uint64_t number = first; const Page& page : out) {
      if (!is_sealed(page, id_, number))
        throw DamagedTable(file_.path(), fmt::format("page {} fails its checksum", number));
      ++number;
    }
  }

  [[nodiscard]] bool is_stale() const override { return stamp_of(file_.path()) != stamp_; }

 private:
  File file_;
  FileStamp stamp_;
  std::uint64_t id_ = 0;
};

/// A table's file, put together from the directory and the table's body.
class MemberSource final : public ByteSource {
 public:
  MemberSource(std::filesystem::path name, std::shared_ptr<const Bundle> bundle,
               const Directory::Member& member)
      : name_(std::move(name)), bundle_(std::move(bundle)), member_(member) {}

  [[nodiscard]] const std::filesystem::path& name() const override { return name_; }
  [[nodiscard]] std::uint64_t size() const override { return body_end() + member_.sections.size(); }

  [[nodiscard]] std::size_t read(std::uint64_t offset, std::span<std::uint8_t> out) const override {
    std::size_t done = 0;
    const auto next_before = [&](std::uint64_t end) {
      const std::uint64_t left = end - std::min(end, offset + done);
      return out.subspan(done, std::min<std::uint64_t>(left, out.size() - done));
    };
    if (const auto part = next_before(header_bytes); !part.empty()) {
      std::copy_n(&member_.header[offset], part.size(), part.begin());
      done += part.size();
    }
    if (const auto part = next_before(body_end()); !part.empty()) {
      bundle_->read(in_content(offset + done), part);
      done += part.size();
    }
    if (const auto part = next_before(size()); !part.empty()) {
      std::copy_n(&member_.sections[offset + done - body_end()], part.size(), part.begin());
      done += part.size();
    }
    return done;
  }

  void prefetch(ByteRange range) const override {
    if (range.offset >= header_bytes && range.offset + range.size <= body_end())
      bundle_->pages().prefetch(pages_holding(in_content(range.offset), range.size));
  }

  [[nodiscard]] bool is_stale() const override { return bundle_->pages().is_stale(); }

 private:
  [[nodiscard]] std::uint64_t body_end() const { return header_bytes + member_.body_bytes; }
  [[nodiscard]] std::uint64_t in_content(std::uint64_t offset) const {
    return member_.body_offset + offset - header_bytes;
  }

  std::filesystem::path name_;
  std::shared_ptr<const Bundle> bundle_;
  const Directory::Member& member_;
};

}  // namespace

std::shared_ptr<const PageSource> open_bundle_file(const std::filesystem::path& path) {
  std::optional<File> file = File::open(path);
  return file ? std::make_shared<FilePages>(std::move(*file)) : nullptr;
}

Bundle::Bundle(std::filesystem::path name, std::shared_ptr<const PageSource> pages)
    : name_(std::move(name)), pages_(std::move(pages)) {
  pages_->prefetch(leading_pages);
  Page first{};
  pages_->read(0, {&first, 1});
  header_ = decode_bundle_header(first, name_);
  // The header is read again with the directory, since a host that ignores ranges can give only a file's
  // start.
  std::vector<std::uint8_t> start(bundle_header_bytes + header_.stored_directory_bytes);
  read(0, start);
  directory_ = decode_directory(Bytes(start).subspan(bundle_header_bytes), header_, name_);
}

Game Bundle::game() const {
  try {
    const Game defined = Game::from_json(directory_.definition);
    const Game built_in = built_in_if_same(defined);
    if (fingerprint(defined) == header_.fingerprint)
      return built_in.name() == defined.name() ? built_in : defined;
  } catch (const InputError& error) {
    throw DamagedTable(name_, fmt::format("its game cannot be read: {}", error.what()));
  }
  throw DamagedTable(name_, "the game that it defines is not that of its tables");
}

std::unique_ptr<ByteSource> Bundle::open(const FileId& file) const {
  const auto found = directory_.members.find(file);
  if (found == directory_.members.end()) return nullptr;
  return std::make_unique<MemberSource>(name_ / file_name(file), shared_from_this(), found->second);
}

void Bundle::read(std::uint64_t offset, std::span<std::uint8_t> out) const {
  const PageRange range = pages_holding(offset, out.size());
  std::vector<Page> pages(range.count);
  pages_->read(range.first, pages);
  for (std::size_t skipped = offset % page_content_bytes; const Page& page : pages) {
    const std::size_t size = std::min(page_content_bytes - skipped, out.size());
    std::copy_n(&page[std::exchange(skipped, 0)], size, out.begin());
    out = out.subspan(size);
  }
}

}  // namespace morris
