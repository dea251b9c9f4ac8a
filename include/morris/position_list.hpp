// Lists of positions, one to a line or a row: bare, in tables, or as JSON.
#pragma once

#include <array>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "morris/record.hpp"

namespace morris {

/// The headers of a table's columns, and the keys of a JSON object, that bear on a position.
inline constexpr std::array<std::string_view, 6> list_fields = {"position", "fen",     "moves",
                                                                "clock",    "variant", "notation"};

/// Which cells of a table's rows hold each of `list_fields`.
struct ListColumns {
  char separator = ',';
  std::size_t count = 0;
  std::array<std::optional<std::size_t>, list_fields.size()> places;
};

/// A line of a list, or the lines of one row.
struct ListEntry {
  TextLine line;
  /// The columns of the last header above the entry, if there is one.
  std::optional<ListColumns> columns;
  /// Whether the line is words alone, and so perhaps a title.
  bool may_be_title = false;
  /// Why the file, or a JSON document that begins here, cannot be read. Mostly empty.
  std::string fault;
};

/// Breaks a list into entries, each a position or the moves that lead to one: bare, as JSON, or in a
/// table with a column `position`, `fen` or `moves`. It passes over blank lines, comments and headers, and
/// never reads past an entry's end.
class ListReader {
 public:
  ListReader(Game game, std::istream& input);

  /// Throws as `LineReader::next` does.
  std::optional<ListEntry> next();

 private:
  void join_row(std::string& row, char separator);
  void read_document(const TextLine& first);

  Game game_;
  LineReader lines_;
  std::optional<ListColumns> columns_;
  /// The remaining entries of a JSON document, with the next one last.
  std::vector<ListEntry> waiting_;
  bool given_up_ = false;
};

/// Reads an entry. A position gives a record of no moves. Any number of threads may call this. Throws
/// InputError.
Record parse_entry(const Game& game, const ListEntry& entry, const RecordOptions& options = {});
/// What an entry shows of its notation, to add up over a list for `RecordOptions::evidence`. An entry that is
/// at fault shows nothing.
NotationEvidence evidence_in(const Game& game, const ListEntry& entry, const RecordOptions& options = {});

}  // namespace morris
