// Asks the wins or the losses about many positions.
#pragma once

#include "db/arrays/rows.hpp"
#include "db/probe/prober.hpp"

namespace morris {

struct MarkQuestion {
  TableKind kind = TableKind::wins;
  /// Whether the values need their plies. Without that, they may have them or not.
  Content wanted = Content::metric;
  /// The number that stands in the column of outcomes for each row that is asked about. It is no outcome's.
  std::int8_t tag = 0;
};

/// Does for many rows what `Prober::value_if_marked` does for one: gives its value to each tagged row that
/// the tables mark. Where the wins are missing, a row gets whatever value the losses prove. The rows must be
/// valid.
void mark_rows(Prober& prober, PositionRows rows, const MarkQuestion& question, ValueRows& values);

}  // namespace morris
