#include "solver/retrograde/plan/plan.hpp"

#include <map>
#include <tuple>

#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

/// A capture lowers the winner's total, a placement lowers a hand, and a layer's wins follow from its losses.
/// So each step comes after its inputs, and mostly just after, while they are still in memory.
auto order_of(const FileId& file) {
  const Layer layer = Layer::of(file.table);
  return std::tuple(layer.pieces + layer.winner_hand, layer.winner_hand, layer.loser_hand,
                    layer.marks == Marks::wins, file.content == Content::values);
}

/// Adds a table to a step, and returns the inputs that are new to it.
std::vector<TableId> add_table(const Definition& game, const TableId& table, Step& step) {
  step.layer = Layer::of(table);
  step.sweeps = !table.wins() && game.rules.may_move(table.loser_hand());
  step.written |= Sizes::of(table.loser_pieces());
  std::vector<TableId> inputs;
  std::set<TableId> seen = {table};
  for (std::vector<TableId> inside = {table}; !inside.empty();) {
    const TableId next = inside.back();
    inside.pop_back();
    step.solved |= Sizes::of(next.loser_pieces());
    for (const TableId& child : child_tables(game, next)) {
      if (step.sweeps && Layer::of(child).after_winner_slides() == step.layer) {
        if (seen.insert(child).second) inside.push_back(child);
      } else if (step.inputs.insert(child).second) {
        inputs.push_back(child);
      }
    }
  }
  return inputs;
}

}  // namespace

std::vector<TableId> Step::outputs() const {
  std::vector<TableId> tables;
  for (const int loser_pieces : written) tables.push_back(layer.table(loser_pieces));
  return tables;
}

Sizes Step::inputs_in(const Layer& source) const {
  Sizes sizes{};
  for (const TableId& input : inputs) {
    if (Layer::of(input) == source) sizes |= Sizes::of(input.loser_pieces());
  }
  return sizes;
}

std::vector<Step> plan_steps(const Definition& game, std::vector<FileId> wanted,
                             const std::function<bool(const FileId&)>& is_stored) {
  std::map<decltype(order_of({})), Step> steps;
  std::set<FileId> planned;
  // Depths first, since they make steps for their values needless.
  for (const Content content : {Content::depths, Content::values}) {
    std::vector<FileId> pending = wanted;
    while (!pending.empty()) {
      const FileId file = pending.back();
      pending.pop_back();
      if (file.content != content || !planned.insert(file).second) continue;
      planned.insert({file.table, Content::values});
      Step& step = steps[order_of(file)];
      step.content = content;
      for (const TableId& input : add_table(game, file.table, step)) {
        if (!is_stored({input, content})) pending.push_back({input, content});
        if (!is_stored({input, Content::values})) wanted.push_back({input, Content::values});
      }
    }
  }
  std::vector<Step> ordered;
  ordered.reserve(steps.size());
  for (auto& [order, step] : steps) ordered.push_back(std::move(step));
  return ordered;
}

}  // namespace morris
