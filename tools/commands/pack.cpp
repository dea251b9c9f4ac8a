#include "db/generate/pack.hpp"

#include <fmt/core.h>

#include "db/generate/folder_lock.hpp"
#include "db/generate/resources.hpp"
#include "db/generate/selection.hpp"
#include "solver/game/subspaces.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/scope.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

/// No copy is larger than its original, but for a few bytes.
std::uint64_t bytes_to_write(const Inventory& source, const Inventory& target,
                             const std::vector<PackedTable>& tables) {
  std::uint64_t bytes = 0;
  const auto add = [&](const FileId& file) {
    bytes += target.has_blocks(file) ? 0 : source.sound.at(file).file_bytes();
  };
  for (const PackedTable& packed : tables) {
    if (packed.values == Storage::stored) add({packed.table, Content::values});
    if (packed.depths == Storage::stored) add({packed.table, Content::depths});
  }
  return bytes;
}

class Pack final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"pack",
            "Write a smaller copy that gives the same answers",
            {"morris pack --to packed", "morris pack --to app/tables --up-to 5 --depths none"}};
  }

  void declare(Options& options) override {
    options.text("--to", "DIR", to_, "The database to write");
    options.choice("--depths", {"none", "moving", "all"}, depths_,
                   "Which depths to keep (default: all that are solved)");
    options.number("--up-to", min_pieces, max_pieces, up_to_,
                   "Only the moving phase, with at most N pieces a side");
    options.threads();
  }

  Exit run(const Context& context) override {
    if (!to_ || to_->empty()) throw InputError("pack needs --to DIR, the folder for the copy");
    const Folder source(context.game, context.database);
    const Folder target(context.game, *to_);
    if (std::error_code unrelated; std::filesystem::equivalent(source.path(), target.path(), unrelated)) {
      throw InputError("--to must be another folder than the database that is packed");
    }
    const Inventory inventory = take_inventory(source);
    const std::vector<PackedTable> tables = plan_pack(source, inventory, choose_files(source, inventory));

    const FolderLock lock(target.path());
    const std::uint64_t needed = bytes_to_write(inventory, take_inventory(target), tables);
    if (const std::uint64_t free = available_disk(target.path()); needed > free) {
      throw SystemError(fmt::format("not enough disk: the copy needs up to {}, and {} is free",
                                    format_bytes(needed), format_bytes(free)));
    }
    Progress progress;
    pack(source, target, tables,
         [&](const TableId& table, double share) { progress.update(share, to_string(table.subspace)); });
    progress.clear();
    print(fmt::format("Packed into {}: {}, from {}.\n", printable(target.path().string()),
                      format_bytes(take_inventory(target).bytes()), format_bytes(inventory.bytes())));
    return Exit::done;
  }

 private:
  /// What the options name must be there. What they leave open is taken as far as it is solved.
  [[nodiscard]] std::vector<FileId> choose_files(const Folder& source, const Inventory& inventory) const {
    const Definition& game = source.definition();
    std::vector<Subspace> subspaces;
    for (const FileId& file : source.list()) subspaces.push_back(file.table.subspace);
    if (up_to_) subspaces = endgames_up_to(game, *up_to_);
    if (subspaces.empty()) subspaces = all_subspaces(game);

    std::vector<FileId> files = files_of(game, reachable_subspaces(game, subspaces), depths_named(depths_));
    for (const FileId& file : files) {
      const auto damage = inventory.damaged.find(file);
      if (damage != inventory.damaged.end()) throw damage->second;
    }
    if (depths_.empty()) {
      std::erase_if(files, [&](const FileId& file) {
        return file.content == Content::depths && inventory.find(file) == nullptr;
      });
    }
    return files;
  }

  std::optional<std::string> to_;
  std::string depths_;
  std::optional<std::uint64_t> up_to_;
};

}  // namespace

std::unique_ptr<Command> make_pack_command() { return std::make_unique<Pack>(); }

}  // namespace morris
