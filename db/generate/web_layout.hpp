// How a pack for the web is laid out, so that an answer fetches little of it.
#pragma once

#include "db/format/inventory.hpp"

namespace morris {

/// Whether a pack for the web leaves the table out. No such table takes more than three plies of search to
/// derive.
bool web_leaves_out(const Rules& rules, const TableId& table);

/// Whether tables are left out that only a pack for the web does without.
bool has_web_layout(const Rules& rules, const Inventory& inventory);

/// Cuts the blocks of `largest` until they are small once compressed, since a probe fetches a whole one.
Blocking blocking_for_web(const TableFile& values, const Blocking& largest);

}  // namespace morris
