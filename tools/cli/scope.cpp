#include "tools/cli/scope.hpp"

#include <fmt/core.h>

#include <charconv>

#include "db/survey/summary.hpp"
#include "solver/game/subspaces.hpp"
#include "tools/cli/output.hpp"

namespace morris {
namespace {

Subspace parse_subspace(const Definition& game, const std::string& text) {
  Subspace subspace;
  const char* next = text.data();
  const char* end = next + text.size();
  for (int* pieces : {&subspace.mover, &subspace.other, &subspace.mover_hand, &subspace.other_hand}) {
    const auto [stop, error] = std::from_chars(next, end, *pieces);
    const bool last = pieces == &subspace.other_hand;
    if (error != std::errc() || (last ? stop != end : stop == end || (*stop != ',' && *stop != '-'))) {
      throw InputError(
          fmt::format("--subspace takes four numbers, as in 4,3,0,0: the mover's pieces, the other's, and "
                      "their hands; not '{}'",
                      text));
    }
    next = stop + (last ? 0 : 1);
  }
  if (!is_playable(game, subspace)) {
    throw InputError(fmt::format("{} has no subspace {}: each side has from {} to {} pieces, hand included",
                                 game.title, text, min_pieces, game.rules.pieces));
  }
  return subspace;
}

}  // namespace

std::vector<Subspace> endgames_up_to(const Definition& game, std::uint64_t pieces) {
  std::vector<Subspace> subspaces = endgame_subspaces(game, static_cast<int>(pieces));
  if (subspaces.empty()) throw InputError(fmt::format("{} has no such endgames", game.title));
  return subspaces;
}

void Scope::declare(Options& options) {
  options.text("--subspace", "M,O,MH,OH", subspace_,
               "One subspace: pieces on the board, then in hand, mover first");
  options.number("--up-to", min_pieces, max_pieces, up_to_, "The moving phase with at most N pieces a side");
}

std::vector<Subspace> Scope::subspaces(const Folder& folder) const {
  const Definition& game = folder.definition();
  if (subspace_ && up_to_) throw InputError("give either --subspace or --up-to");
  if (subspace_) return {parse_subspace(game, *subspace_)};
  const auto wanted = up_to_ ? endgames_up_to(game, *up_to_) : all_subspaces(game);
  auto solved = solved_among(folder, wanted);
  if (solved.empty()) {
    throw MissingTable(up_to_ ? wanted.back() : folder.game().start().subspace(),
                       fmt::format("nothing is solved in {}", folder.path().string()));
  }
  if (solved.size() < wanted.size()) {
    print_message(
        fmt::format("This covers the {} subspaces that are solved, of {}.", solved.size(), wanted.size()));
  }
  return solved;
}

}  // namespace morris
