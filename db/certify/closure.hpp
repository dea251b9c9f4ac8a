// Chooses the positions of a certificate.
//
// A position is *listed* with the opponent to move. Each of its moves is then an *obligation*: the defender
// needs a reply that wins at once or is listed too. Where it has none, one of its held replies is listed,
// which brings further obligations. Any held reply would do, and the choice only keeps the list short.
#pragma once

#include "db/certify/certificate.hpp"
#include "db/certify/holds.hpp"
#include "db/probe/tables.hpp"

namespace morris {

/// Throws MissingTable unless the tables store the depths that guide the choice.
void check_has_depths(Tables& tables);

/// Lists the start and a first move, and then meets every obligation. The start must be held. No result
/// depends on the threads or the machine.
Listing close_under_replies(const Holds& holds, Tables& tables);

}  // namespace morris
