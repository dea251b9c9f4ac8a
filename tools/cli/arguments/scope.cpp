#include "tools/cli/arguments/scope.hpp"

#include "morris/rules.hpp"
#include "morris/stats.hpp"
#include "morris/text.hpp"
#include "tools/cli/io/output.hpp"

namespace morris {

void declare_up_to(Options& options, std::optional<int>& pieces) {
  options.number("--up-to", min_pieces, max_pieces, pieces,
                 "Only the moving phase, with at most N pieces a side");
}

void Scope::declare(Options& options) {
  options.text("--subspace", "M,O,MH,OH", subspace_,
               "One subspace: pieces on the board, then in hand, mover first");
  declare_up_to(options, up_to_);
}

std::vector<Subspace> Scope::subspaces(const Database& database) const {
  if (subspace_ && up_to_) throw InputError("give either --subspace or --up-to");
  if (subspace_) return {parse_subspace(database.game(), *subspace_)};
  return solved_subspaces(database, up_to_, {.note = print_message});
}

std::array<std::vector<Subspace>, 2> Scope::subspaces_and_handicaps(const Database& database) const {
  const std::vector<Subspace> handicaps =
      is_narrowed() ? std::vector<Subspace>() : solved_handicaps(database);
  try {
    return {subspaces(database), handicaps};
  } catch (const MissingTable&) {
    if (handicaps.empty()) throw;
    return {{{}, handicaps}};
  }
}

}  // namespace morris
