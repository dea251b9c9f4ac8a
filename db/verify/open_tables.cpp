#include "db/verify/open_tables.hpp"

namespace morris {

OpenTables open_tables(const Archive& archive, const Inventory& inventory) {
  OpenTables tables;
  for (const auto& [file, header] : inventory.sound) {
    if (file.content != Content::values) continue;
    TableFiles& files = tables[file.table];
    files.values = archive.open(file);
    if (const FileId metric{file.table, Content::metric}; inventory.sound.contains(metric)) {
      files.metric = archive.open(metric);
      check_pair(*files.values, *files.metric);
    }
  }
  return tables;
}

}  // namespace morris
