#include "db/verify/open_tables.hpp"

namespace morris {

OpenTables open_tables(const Folder& folder, const Inventory& inventory) {
  OpenTables tables;
  for (const auto& [file, header] : inventory.sound) {
    if (file.content != Content::values) continue;
    TableFiles& files = tables[file.table];
    files.values = folder.open(file);
    if (const FileId depths{file.table, Content::depths}; inventory.sound.contains(depths)) {
      files.depths = folder.open(depths);
      check_pair(*files.values, *files.depths);
    }
  }
  return tables;
}

}  // namespace morris
