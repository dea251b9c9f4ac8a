// Positions and games in JSON: an object, an array of them, or one of Kaggle's replays.
#pragma once

#include "play/records/entry.hpp"

namespace morris {

/// Whether a line opens a JSON object, valid or not.
bool opens_json_object(std::string_view line);
/// Whether a line opens an object that goes on in the next line, or an array other than a list of numbers.
bool opens_json_document(std::string_view line);

/// Reads one object on one line, perhaps with a comma after it. Throws InputError.
EntryFields entry_in_json(std::string_view line);

/// Reads on from `first` to the end of a document, and gives each of its entries as a line for
/// `entry_in_json`. If the document is at fault, it throws InputError and leaves none of its lines to be
/// read.
std::vector<TextLine> read_json_document(LineReader& lines, const TextLine& first);

}  // namespace morris
