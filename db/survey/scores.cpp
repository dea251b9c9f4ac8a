#include "db/survey/scores.hpp"

#include "db/format/reference.hpp"
#include "db/survey/summary.hpp"

namespace morris {

EndingOrder endings_of(const Archive& archive, const OpenFile& open) {
  if (auto reference = reference_endings(archive)) return std::move(*reference);
  return EndingOrder::by_score(archive.definition(), [&](const Subspace& subspace) {
    const auto marked = [&](TableKind kind) {
      return static_cast<double>(open({{subspace, kind}})->header().count);
    };
    return (marked(TableKind::wins) - marked(TableKind::losses)) /
           static_cast<double>(count_positions(archive, subspace));
  });
}

}  // namespace morris
