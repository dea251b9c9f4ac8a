#include "db/remote/remote_pages.hpp"

#include <fmt/format.h>

#include <atomic>

#include "db/remote/page_cache.hpp"
#include "db/remote/rounds.hpp"

namespace morris {
namespace {

/// A reader that goes through a table in order gets up to so many pages at a time.
constexpr std::uint64_t most_pages_ahead = 2048;

class RemotePages final : public PageSource {
 public:
  RemotePages(std::string url, std::uint64_t fingerprint, Publication publication)
      : url_(std::move(url)), fingerprint_(fingerprint), publication_(std::move(publication)) {}

  void read(std::uint64_t first, std::span<Page> out) const override {
    if (load(first, out)) return;
    if (Rounds::current() != nullptr) return fetch(first, out);
    PageRange ahead{first, out.size()};
    Page page;
    for (std::uint64_t left = run_before(first); left > 0 && !load(ahead.end(), {&page, 1}); --left)
      ++ahead.count;
    run_in_rounds([&] {
      prefetch(ahead);
      fetch(first, out);
    });
  }

  void prefetch(PageRange pages) const override {
    Rounds* rounds = Rounds::current();
    if (rounds == nullptr || pages.first >= publication_.pages) return;
    pages.count = std::min(pages.count, publication_.pages - pages.first);
    for_each_piece(pages, [&](const Publication::Piece& piece) {
      std::vector<Page> cached(piece.pages.count);
      if (!load(piece.pages.first, cached)) rounds->hint(piece.url, range_of(piece), keeper(piece));
    });
  }

  [[nodiscard]] bool is_stale() const override { return stale_; }

 private:
  static ByteRange range_of(const Publication::Piece& piece) {
    return {piece.offset(), piece.pages.count * page_bytes};
  }

  template <class Visit>
  void for_each_piece(PageRange pages, const Visit& visit) const {
    while (pages.count > 0) {
      const Publication::Piece piece = publication_.first_piece(pages);
      visit(piece);
      pages = {piece.pages.end(), pages.count - piece.pages.count};
    }
  }

  bool load(std::uint64_t number, std::span<Page> out) const {
    return std::ranges::all_of(out,
                               [&](Page& page) { return cache_->load(publication_.id, number++, page); });
  }

  /// About how many of the pages just before this one are cached, which shows a reader going through them.
  [[nodiscard]] std::uint64_t run_before(std::uint64_t number) const {
    std::uint64_t run = 1;
    for (Page page; run < most_pages_ahead && run <= number && load(number - run, {&page, 1});) run *= 2;
    return run - 1;
  }

  /// Caches the sound pages of a reply, even those that no attempt will read.
  [[nodiscard]] Rounds::Keep keeper(const Publication::Piece& piece) const {
    return [cache = cache_, id = publication_.id, base = piece.base](const Transfer& reply) {
      std::uint64_t number = base + reply.start() / page_bytes;
      for (Bytes rest = reply.body; rest.size() >= page_bytes; rest = rest.subspan(page_bytes), ++number) {
        if (is_sealed(rest, id, number)) cache->store(id, number, rest.first(page_bytes));
      }
    };
  }

  // The pages come from the reply and not from the cache, where one may have taken another's slot.
  void fetch(std::uint64_t first, std::span<Page> out) const {
    prefetch({first, out.size()});
    for_each_piece({first, out.size()}, [&](const Publication::Piece& piece) {
      const std::span<Page> part = out.subspan(piece.pages.first - first, piece.pages.count);
      if (load(piece.pages.first, part)) return;
      const Transfer& reply = Rounds::current()->get(piece.url, range_of(piece), keeper(piece));
      const Bytes bytes =
          Bytes(reply.body)
              .subspan(std::min<std::uint64_t>(piece.offset() - reply.start(), reply.body.size()));
      if (bytes.size() < part.size_bytes()) refuse_short(reply);
      std::ranges::copy(bytes.first(part.size_bytes()), writable_bytes(part).begin());
      for (std::uint64_t number = piece.pages.first; const Page& page : part) {
        if (!is_sealed(page, publication_.id, number))
          refuse_damage(fmt::format("page {} fails its checksum", number));
        ++number;
      }
    });
  }

  [[noreturn]] void refuse_short(const Transfer& reply) const {
    if (reply.too_large) {
      throw SystemError(
          fmt::format("the host of {} ignores ranges, and so can only send the whole file: get "
                      "a copy with `morris download`",
                      shown_url(url_)));
    }
    if (reply.status == 404) check_unchanged();
    if (reply.status != 416) check_reply(reply);
    refuse_damage("the file is truncated, or its host cuts replies short");
  }

  [[noreturn]] void refuse_damage(const std::string& cause) const {
    check_unchanged();
    throw DamagedTable(shown_url(url_), cause);
  }

  /// A probe that meets the error finds this source stale, and starts again with the new bundle.
  void check_unchanged() const {
    if (find_publication(url_, fingerprint_) == publication_) return;
    stale_ = true;
    throw DamagedTable(shown_url(url_), "it was replaced on its host while in use");
  }

  std::string url_;
  std::uint64_t fingerprint_;
  Publication publication_;
  std::shared_ptr<PageCache> cache_ = PageCache::shared();
  mutable std::atomic<bool> stale_ = false;
};

}  // namespace

std::shared_ptr<const PageSource> open_remote_pages(const std::string& url, std::uint64_t fingerprint) {
  std::optional<Publication> publication = find_publication(url, fingerprint);
  return publication ? std::make_shared<RemotePages>(url, fingerprint, std::move(*publication)) : nullptr;
}

}  // namespace morris
