// A table file on its way into a folder. It has another name until it is whole and on the disk.
#pragma once

#include "db/format/folder.hpp"
#include "platform/file.hpp"

namespace morris {

inline constexpr const char* draft_extension = ".partial";
/// What a draft that is no table is named after.
inline constexpr const char* scratch_name = "scratch";

/// A new name for a draft, such as "3-3-0-0.wins.7.partial". A table may have two drafts at once: itself, and
/// the note that it is left out. And on Windows, a file that is removed may keep its name until it is closed.
std::filesystem::path draft_path(const std::filesystem::path& final_path);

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
