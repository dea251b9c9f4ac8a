#include "db/survey/scores.hpp"

#include "db/format/reference.hpp"
#include "db/survey/summary.hpp"

namespace morris {

EndingOrder endings_of(const Folder& folder, const OpenFile& open) {
  if (auto reference = reference_endings(folder)) return std::move(*reference);
  return EndingOrder::by_score(folder.definition(), [&](const Subspace& subspace) {
    const auto marked = [&](Marks marks) {
      return static_cast<double>(open({{subspace, marks}})->header().count);
    };
    return (marked(Marks::wins) - marked(Marks::losses)) /
           static_cast<double>(count_positions(folder, subspace));
  });
}

}  // namespace morris
