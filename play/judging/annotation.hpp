// Writes a judgement into a record's notes, in place of any that is there.
#pragma once

#include "morris/record.hpp"

namespace morris {

/// Leaves the notes that people wrote.
void remove_judgement(Record& record);

}  // namespace morris
