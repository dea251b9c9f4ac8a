#include "db/generate/pack.hpp"

#include <set>

#include "db/generate/publisher.hpp"
#include "db/generate/selection.hpp"
#include "db/table/expected.hpp"
#include "db/table/table_writer.hpp"
#include "solver/parallel.hpp"
#include "solver/retrograde/plan.hpp"

namespace morris {
namespace {

/// Larger blocks compress better, but a derived answer decodes hundreds of them.
constexpr std::uint32_t packed_block_words = 2048;

/// Reads rows in any grouping, whatever the source's own. More rows may follow.
void read_rows(const TableFile& values, const TableFile* depths, std::uint32_t first, std::uint32_t count,
               Rows& rows) {
  const Blocking& blocking = values.header().blocking;
  rows.bits.clear();
  rows.depths.clear();
  const std::size_t row_words = blocking.shape.row_words();
  const std::size_t depth_bytes = depths != nullptr ? depths->header().depth_bytes : 0;
  Rows part;
  for (std::uint32_t row = first; row < first + count; row += blocking.batch_rows) {
    read_batch(values, depths, row / blocking.batch_rows, part);
    const auto before = std::span(part.bits).first(row % blocking.batch_rows * row_words);
    rows.bits.insert(rows.bits.end(), part.bits.data() + before.size(), part.bits.data() + part.bits.size());
    rows.depths.insert(rows.depths.end(), part.depths.data() + count_bits(before) * depth_bytes,
                       part.depths.data() + part.depths.size());
  }
}

std::vector<std::unique_ptr<Draft>> recompress(const Folder& target, const Inventory& held,
                                               const TableFile& values, const TableFile* depths) {
  const TableShape& shape = values.header().blocking.shape;
  // Depths that the target keeps must still match the values' blocks.
  const FileId kept{values.header().table, Content::depths};
  const Blocking after = held.has_blocks(kept) ? held.find(kept)->blocking
                                               : Blocking::choose(shape, packed_block_words, shape.rows);
  TableWriter writer(target, values.header().table, depths != nullptr ? depths->header().depth_bytes : 0,
                     {.blocking = after, .effort = Effort::small});
  parallel_for(after.batches(), [&](std::uint32_t batch) {
    Rows rows;
    read_rows(values, depths, batch * after.batch_rows, after.rows_in(batch), rows);
    writer.write(batch, rows.bits, rows.depths);
  });
  auto drafts = writer.finish();
  for (const auto& draft : drafts) {
    const TableFile& original =
        draft->id().content == Content::values || depths == nullptr ? values : *depths;
    if (content_hash(draft->header()) != content_hash(original.header())) {
      throw DamagedTable(original.path(), "its entries do not have the hash in its header");
    }
  }
  return drafts;
}

}  // namespace

std::vector<PackedTable> plan_pack(const Folder& source, const Inventory& inventory,
                                   const std::vector<FileId>& files) {
  const std::set<FileId> chosen(files.begin(), files.end());
  std::vector<PackedTable> tables;
  for (const FileId& file : chosen) {
    if (inventory.find(file) == nullptr) throw source.missing(file);
    const auto children = child_tables(source.definition(), file.table);
    const auto lacking = std::ranges::find_if(
        children, [&](const TableId& child) { return !chosen.contains({child, file.content}); });
    if (!inventory.has_blocks(file) && lacking != children.end())
      throw source.missing({*lacking, file.content});
    const bool left_out =
        !inventory.has_blocks(file) ||
        (packing_leaves_out(source.definition().rules, file.table) && lacking == children.end());
    const Storage storage = left_out ? Storage::left_out : Storage::stored;
    if (file.content == Content::values) {
      tables.push_back({file.table, storage});
    } else if (tables.empty() || tables.back().table != file.table) {
      throw source.missing({file.table, Content::values});
    } else {
      tables.back().depths = storage;
      // Depths are found through the values' bits.
      if (!left_out && !inventory.has_blocks({file.table, Content::values}))
        throw source.missing({file.table, Content::values});
      if (!left_out) tables.back().values = Storage::stored;
    }
  }
  return tables;
}

void pack(const Folder& source, const Folder& target, const std::vector<PackedTable>& tables,
          const std::function<void(const TableId&, double)>& on_progress) {
  const Inventory done = take_inventory(target, [](const FileId&) { return true; });
  const auto cost = [&](const PackedTable& packed) {
    return packed.values == Storage::stored
               ? static_cast<double>(shape_of(source.index(), packed.table).entries())
               : 1.0;
  };
  double total = 0;
  for (const PackedTable& packed : tables) total += cost(packed);

  Publisher publisher(target);
  double copied = 0;
  for (const PackedTable& packed : tables) {
    on_progress(packed.table, copied / total);
    copied += cost(packed);
    const FileId values_id{packed.table, Content::values};
    const FileId depths_id{packed.table, Content::depths};
    const auto has = [&](const FileId& file, Storage storage) {
      return storage == Storage::stored ? done.has_blocks(file) : done.find(file) != nullptr;
    };
    const bool has_values = has(values_id, packed.values);
    const bool has_depths = !packed.depths || has(depths_id, *packed.depths);
    if (has_values && has_depths) continue;

    const auto values = source.open(values_id);
    const auto depths = packed.depths ? source.open(depths_id) : nullptr;
    if (packed.values == Storage::stored) {
      for (auto& draft :
           recompress(target, done, *values, packed.depths == Storage::stored ? depths.get() : nullptr))
        publisher.add(std::move(draft));
    } else if (!has_values) {
      publisher.add(draft_left_out(target, *values));
    }
    if (packed.depths == Storage::left_out && !has_depths) publisher.add(draft_left_out(target, *depths));
  }
  publisher.wait();
}

}  // namespace morris
