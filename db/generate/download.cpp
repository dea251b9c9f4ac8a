// Copies a remote bundle to this machine. Every page vouches for itself, so the unfinished copy is its own
// record of what is done.
#include <fmt/format.h>

#include "db/bundle/bundle_archive.hpp"
#include "db/format/location.hpp"
#include "db/generate/bundle_writer.hpp"
#include "db/probe/prober.hpp"
#include "db/remote/publication.hpp"
#include "morris/text.hpp"
#include "platform/file.hpp"
#include "platform/parallel.hpp"
#include "platform/resources.hpp"

namespace morris {
namespace {

constexpr std::size_t parts_at_once = 64;
constexpr int most_fruitless_batches = 3;

class Download {
 public:
  Download(Publication publication, File draft)
      : publication_(std::move(publication)), draft_(std::move(draft)), held_(publication_.pages) {}

  /// Takes the pages of this bundle that a file has.
  void adopt(const File& file) {
    std::vector<Page> pages(1024);
    for (std::uint64_t first = 0; first < held_.size(); first += pages.size()) {
      const std::span<std::uint8_t> bytes = writable_bytes(pages);
      keep(first, bytes.first(file.read(first * page_bytes, bytes)), file.path() != draft_.path());
    }
  }

  /// Returns false if the host's pages are not those of the bundle.
  bool fetch_the_rest() {
    for (int fruitless = 0; count_ < held_.size();) {
      const std::uint64_t before = count_;
      std::vector<Transfer> batch = next_batch();
      run_transfers(batch);
      fruitless = count_ > before ? 0 : fruitless + 1;
      if (fruitless < most_fruitless_batches) continue;
      std::ranges::for_each(batch, check_reply);
      return false;
    }
    draft_.resize(held_.size() * page_bytes);
    draft_.sync();
    return true;
  }

  [[nodiscard]] const File& draft() const { return draft_; }
  /// The first page that is lacking.
  [[nodiscard]] std::uint64_t gap() const { return gap_; }

 private:
  /// Notes the sound pages among `bytes`, which begin with page `number`.
  void keep(std::uint64_t number, Bytes bytes, bool write) {
    for (; bytes.size() >= page_bytes && number < held_.size(); bytes = bytes.subspan(page_bytes), ++number) {
      if (held_[number] || !is_sealed(bytes, publication_.id, number)) continue;
      if (write) draft_.write(number * page_bytes, bytes.first(page_bytes));
      held_[number] = true;
      ++count_;
    }
    report_progress(static_cast<double>(count_) / static_cast<double>(held_.size()),
                    describe_bytes(count_ * page_bytes));
    check_cancelled();
  }

  /// Each file is asked for once, from its first gap on, since a host that ignores ranges sends all of it.
  std::vector<Transfer> next_batch() {
    while (held_[gap_]) ++gap_;
    std::vector<Transfer> batch;
    for (std::uint64_t first = gap_; first < held_.size() && batch.size() < parts_at_once; ++first) {
      if (held_[first]) continue;
      const Publication::Piece piece = publication_.first_piece({first, held_.size() - first});
      std::uint64_t end = piece.pages.end();
      while (held_[end - 1]) --end;
      batch.push_back({piece.url, piece.offset(), (end - first) * page_bytes, drain_for(piece.base)});
      first = piece.pages.end() - 1;
    }
    return batch;
  }

  decltype(Transfer::drain) drain_for(std::uint64_t base) {
    return [this, base, rest = std::vector<std::uint8_t>(), done = std::uint64_t{0}](const Transfer& reply,
                                                                                     Bytes bytes) mutable {
      rest.insert(rest.end(), bytes.begin(), bytes.end());
      keep(base + reply.start() / page_bytes + done, rest, /*write=*/true);
      done += rest.size() / page_bytes;
      rest.erase(rest.begin(), rest.end() - static_cast<std::ptrdiff_t>(rest.size() % page_bytes));
    };
  }

  Publication publication_;
  File draft_;
  std::vector<bool> held_;
  std::uint64_t count_ = 0;
  std::uint64_t gap_ = 0;
};

File open_draft(const std::filesystem::path& file, std::uint64_t bytes) {
  const std::filesystem::path folder = resolved(file).parent_path();
  const std::filesystem::path path = file.string() + ".download";
  const std::uint64_t needed = bytes - std::min(bytes, stamp_of(path).size);
  if (const std::uint64_t free = available_disk(folder); needed > free) {
    throw SystemError(fmt::format("not enough disk: the copy needs {}, and {} is free",
                                  describe_bytes(needed), describe_bytes(free)));
  }
  create_folder(folder);
  File draft = File::create(path);
  if (!draft.try_lock())
    throw SystemError(fmt::format("{} is being written by another process", path.string()));
  return draft;
}

}  // namespace

void download(const Database& source, const std::filesystem::path& file, const Job& job) {
  const JobScope scope(job);
  const auto* archive = dynamic_cast<const BundleArchive*>(&archive_of(source));
  if (archive == nullptr || !archive->is_remote())
    throw InputError(fmt::format("only a URL can be downloaded, and {} is none", source.folder().string()));
  if (const auto target = BundleLocation::of(file); !target || target->remote)
    throw InputError(fmt::format("the copy must be a file whose name ends in {}", bundle_extension));
  check_replaceable(file, source.game());
  const auto find = [&] { return find_publication(archive->location().address, archive->fingerprint()); };
  const std::optional<Publication> publication = archive->list().empty() ? std::nullopt : find();
  if (!publication) throw archive->nothing_solved(source.game().subspaces());

  Download copy(*publication, open_draft(file, publication->pages * page_bytes));
  copy.adopt(copy.draft());
  if (const std::optional<File> earlier = File::open(file)) copy.adopt(*earlier);
  if (!copy.fetch_the_rest()) {
    throw DamagedTable(archive->path(), find() == publication
                                            ? fmt::format("page {} is damaged or missing", copy.gap())
                                            : "it was replaced on its host during the download");
  }
  replace_file(copy.draft().path(), file);
  sync_folder(resolved(file).parent_path());
}

}  // namespace morris
