// The pages of a bundle on the web.
#pragma once

#include "db/bundle/bundle.hpp"
#include "db/remote/publication.hpp"

namespace morris {

/// Null for a site that lacks the game with this fingerprint. Within an attempt of `Rounds`, a page that has
/// yet to be fetched gives NotFetched. Elsewhere a read waits for it.
std::shared_ptr<const PageSource> open_remote_pages(const std::string& url, std::uint64_t fingerprint);

}  // namespace morris
