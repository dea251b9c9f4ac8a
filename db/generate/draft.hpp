// A table file on its way into a folder. It has another name until it is whole and on the disk.
#pragma once

#include "db/format/folder.hpp"

namespace morris {

inline constexpr const char* draft_extension = ".partial";

/// A draft removes its file unless it is committed.
class Draft {
 public:
  /// Only the header's identity and storage need be set yet.
  Draft(const Folder& folder, const TableHeader& header);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] const File& file() const { return file_; }
  [[nodiscard]] const TableHeader& header() const { return header_; }
  [[nodiscard]] FileId id() const { return {header_.table, header_.content}; }

  /// Writes the header, the index and the sections. The blocks must end at `header.sections_offset`.
  void finish(const TableHeader& header, std::span<const IndexEntry> index, const Sections& sections);
  /// Syncs, then renames: a power cut leaves either the old file or the new.
  void commit();

 private:
  TableHeader header_;
  std::filesystem::path final_path_;
  File file_;
  bool committed_ = false;
};

/// A finished draft with the header and the sections of `table`, but no blocks.
std::unique_ptr<Draft> draft_left_out(const Folder& folder, const TableFile& table);

}  // namespace morris
