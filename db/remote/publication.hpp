// Where a bundle's pages are on the web: in one file, or in the many small parts that a site's catalogue
// names.
#pragma once

#include "db/bundle/bundle_format.hpp"
#include "platform/http.hpp"

namespace morris {

/// The URL that a database's name is, if it is one. Throws InputError unless its scheme is HTTP or HTTPS.
std::optional<std::string> url_in(std::string_view database);
/// The URL without its user, password, query and fragment.
std::string shown_url(std::string_view url);
/// Any URL but that of a bundle's own file is taken for a site's.
bool is_site(std::string_view url);

struct Publication {
  /// The URL of the file, or that of the parts up to their numbers.
  std::string url;
  std::uint64_t id = 0;
  std::uint64_t pages = 0;
  /// The pages in each part. 0 for one file.
  std::uint64_t part_pages = 0;

  bool operator==(const Publication&) const = default;

  /// Some pages that lie in one file, and the request for them.
  struct Piece {
    PageRange pages;
    /// The number of the page with which the file begins.
    std::uint64_t base = 0;
    std::string url;

    [[nodiscard]] std::uint64_t offset() const { return (pages.first - base) * page_bytes; }
  };

  /// As many of the pages as lie in the same file as the first.
  [[nodiscard]] Piece first_piece(PageRange range) const;
};

/// Asks the host what is at a URL. Empty for a site that lacks the game with this fingerprint.
std::optional<Publication> find_publication(const std::string& url, std::uint64_t fingerprint);

/// Throws SystemError if the transfer failed, or the host refused it.
void check_reply(const Transfer& reply);

}  // namespace morris
