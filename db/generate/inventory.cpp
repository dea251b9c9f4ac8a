#include "db/generate/inventory.hpp"

#include <mutex>

#include "db/table/expected.hpp"
#include "solver/parallel.hpp"

namespace morris {
namespace {

std::unique_ptr<TableFile> open_checked(const Folder& folder, const FileId& id, bool check_blocks) {
  auto file = folder.find(id);
  if (!file) return nullptr;
  const std::uint64_t hash = content_hash(file->header());
  if (expected_hash(folder, id).value_or(hash) != hash)
    throw DamagedTable(file->path(), "its hash is not the published one");
  if (check_blocks) file->check();
  return file;
}

}  // namespace

Inventory take_inventory(const Folder& folder, const std::function<bool(const FileId&)>& check_blocks) {
  std::vector<TableId> tables;
  for (const FileId& file : folder.list()) {
    if (tables.empty() || tables.back() != file.table) tables.push_back(file.table);
  }
  Inventory inventory;
  std::mutex mutex;
  parallel_for(tables.size(), [&](std::size_t number) {
    std::unique_ptr<TableFile> values;
    for (const Content content : {Content::values, Content::depths}) {
      const FileId id{tables[number], content};
      try {
        auto file = open_checked(folder, id, check_blocks(id));
        if (!file) continue;
        if (values) check_pair(*values, *file);
        const std::scoped_lock lock(mutex);
        inventory.sound[id] = file->header();
        values = std::move(file);
      } catch (const DamagedTable& error) {
        if (dynamic_cast<const NewerTable*>(&error) != nullptr) throw;
        const std::scoped_lock lock(mutex);
        inventory.damaged.emplace(id, error);
      }
    }
  });
  return inventory;
}

}  // namespace morris
