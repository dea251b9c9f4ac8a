// `Database::query`. It is here, and not with the rest of its class, because tries take a search.
#include <algorithm>

#include "db/probe/answer.hpp"
#include "db/probe/prober.hpp"
#include "play/search/try_search.hpp"

namespace morris {
namespace {

void add_tries(const Database& database, const Position& position, std::span<ScoredMove> draws) {
  std::vector<Move> moves(draws.size());
  std::ranges::transform(draws, moves.begin(), &ScoredMove::move);
  for (std::size_t i = 0; const Try& tried : search_tries(database, position, moves, Outcome::draw))
    draws[i++].tried = tried;
  std::ranges::stable_sort(draws, std::greater{},
                           [](const ScoredMove& draw) { return draw.tried.value().chance; });
}

}  // namespace

Answer Database::query(const Position& position, Detail detail) const {
  return in_rounds(*this, [&] {
    Answer answer = stored_answer(*this, position, detail);
    if (detail >= Detail::tries) add_tries(*this, position, draws_in(answer));
    return answer;
  });
}

}  // namespace morris
