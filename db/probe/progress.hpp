// Whether the tables can lead a winner to the end. Values alone keep a win, but may put it off for ever.
#pragma once

#include "db/probe/prober.hpp"

namespace morris {

/// The `subspaces` in which a winner could go round in circles, since their losses have neither depths nor a
/// guide among `files`, which are ascending.
std::vector<Subspace> without_progress(const Rules& rules, const std::vector<FileId>& files,
                                       std::vector<Subspace> subspaces);

/// The error for a win in the subspace whose way forward the tables do not show.
Unsolved no_progress(const Archive& archive, const Subspace& won);

/// Whether the archive is a pack for play.
bool has_guides(Prober& prober);

/// The moves that are sure to advance a win, given the position's answer. Throws MissingTable if the tables
/// do not show them.
std::vector<Move> advancing_moves(Prober& prober, const Position& position, const Answer& answer);

}  // namespace morris
