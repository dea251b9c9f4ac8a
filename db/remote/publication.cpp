#include "db/remote/publication.hpp"

#include <fmt/format.h>

#include <cctype>
#include <sstream>

#include "db/format/location.hpp"
#include "db/remote/rounds.hpp"

namespace morris {
namespace {

constexpr std::string_view catalogue_magic = "morris-tables";
constexpr int catalogue_version = 1;

std::string_view without_query(std::string_view url) { return url.substr(0, url.find_first_of("?#")); }

/// The folder of a site, from any address that a browser shows for it.
std::string site_folder(std::string_view url) {
  std::string folder(without_query(url));
  if (folder.ends_with("/index.html")) folder.resize(folder.rfind('/'));
  return folder.ends_with('/') ? folder : folder + '/';
}

Publication find_file(const std::string& url) {
  const Transfer& reply = Rounds::current()->get(url, {0, page_bytes});
  // No range lies within an empty file.
  if (reply.status != 416) check_reply(reply);
  const BundleHeader header = decode_bundle_header(reply.body, shown_url(url));
  return {url, header.id, header.pages()};
}

std::optional<Publication> find_in_site(const std::string& url, std::uint64_t fingerprint) {
  const std::string folder = site_folder(url);
  const Transfer& reply = Rounds::current()->get(folder + "tables.txt", {});
  if (reply.status != 404) check_reply(reply);
  std::istringstream catalogue(std::string(reply.body.begin(), reply.body.end()));
  std::string magic;
  int version = 0;
  if (!(catalogue >> magic >> version) || magic != catalogue_magic) {
    throw InputError(fmt::format("{} is neither a file whose name ends in {}, nor a site with a tables.txt",
                                 shown_url(url), bundle_extension));
  }
  if (version != catalogue_version) throw NewerTable(shown_url(reply.url), "it is newer than this program");
  for (std::string word; catalogue >> word && word != "end";) {
    std::uint64_t game = 0;
    Publication found;
    catalogue >> std::hex >> game >> found.id >> std::dec >> found.pages >> found.part_pages >> word;
    if (found.part_pages == 0 || std::max(found.pages, found.part_pages) >> 40 != 0)
      catalogue.setstate(std::ios::failbit);
    found.url = fmt::format("{}tables/{:016x}-{}/", folder, found.id, found.part_pages);
    if (catalogue && game == fingerprint) return found;
  }
  if (!catalogue) throw DamagedTable(shown_url(reply.url), "a line is damaged, or its end is missing");
  return std::nullopt;
}

}  // namespace

// One slash after the scheme is enough, since Python's paths make one of the two.
std::optional<std::string> url_in(std::string_view database) {
  std::string scheme(database.substr(0, database.find(":/")));
  const auto in_scheme = [](unsigned char c) { return std::isalnum(c) != 0 || c == '+' || c == '-'; };
  if (scheme.size() < 2 || scheme.size() == database.size() || !std::ranges::all_of(scheme, in_scheme))
    return std::nullopt;
  std::ranges::transform(scheme, scheme.begin(), [](unsigned char c) { return std::tolower(c); });
  if (scheme != "http" && scheme != "https")
    throw InputError(fmt::format("the URL of a database must begin with http or https, not {}", scheme));
  std::string_view rest = database.substr(scheme.size() + 2);
  if (rest.starts_with('/')) rest.remove_prefix(1);
  std::string url = scheme + "://";
  for (const char c : rest.substr(0, rest.find('#'))) url += c == ' ' ? "%20" : std::string(1, c);
  return url;
}

std::string shown_url(std::string_view url) {
  std::string shown(without_query(url));
  const std::size_t host = shown.find("://");
  if (host == std::string::npos) return shown;
  const std::size_t user_end = shown.rfind('@', shown.find('/', host + 3));
  return user_end == std::string::npos || user_end < host ? shown
                                                          : shown.erase(host + 3, user_end - host - 2);
}

bool is_site(std::string_view url) { return !without_query(url).ends_with(bundle_extension); }

// Hosts compress files of unknown types, which breaks ranges. They leave archives alone.
Publication::Piece Publication::first_piece(PageRange range) const {
  if (part_pages == 0) return {range, 0, url};
  const std::uint64_t part = range.first / part_pages;
  return {{range.first, std::min(range.count, (part + 1) * part_pages - range.first)},
          part * part_pages,
          fmt::format("{}{}.zip", url, part)};
}

std::optional<Publication> find_publication(const std::string& url, std::uint64_t fingerprint) {
  return in_rounds(true, [&] { return is_site(url) ? find_in_site(url, fingerprint) : find_file(url); });
}

void check_reply(const Transfer& reply) {
  if (reply.failure.empty() && (reply.status == 200 || reply.status == 206)) return;
  throw SystemError(fmt::format(
      "cannot fetch {}: {}", shown_url(reply.url),
      reply.failure.empty() ? fmt::format("the host answers with status {}", reply.status) : reply.failure));
}

}  // namespace morris
