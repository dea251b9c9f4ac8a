// Runs the steps that make values alone.
#pragma once

#include "solver/retrograde/values/value_rules.hpp"

namespace morris {

/// Holds layers in equal slots, so that a step mostly finds its inputs where the last ones left them.
class ValueSteps {
 public:
  /// The slots that a step cannot do without, and the bytes in each.
  static std::size_t slots_needed(const Step& step);
  static std::size_t slot_bytes(const Index& index, const Step& step);

  ValueSteps(SolveContext& context, std::span<std::byte> memory) : context_(context), memory_(memory) {}

  /// Runs a step. The `later` steps tell which layers are worth keeping.
  void run(const Step& step, std::span<const Step> later);
  /// Forgets the layers in the slots. Call it when the memory has been used for something else, or what it
  /// holds is in doubt.
  void forget() { slots_.clear(); }

 private:
  struct Slot {
    Word* words = nullptr;
    Layer layer;
    /// The sizes of the layer's tables that the slot holds.
    Sizes sizes{};
    bool in_use = false;
  };

  void divide_memory(const Step& step);
  Slot& claim_slot();
  [[nodiscard]] ValueLayer view(const Slot& slot, int pieces) const;
  /// The slot that holds these tables of a layer, or null.
  Slot* slot_with(const Layer& layer, Sizes sizes);
  ValueLayer input(const Layer& layer);
  LoserTargets loser_targets();
  void release_all_but(std::initializer_list<const Word*> kept);

  void find_wins(const StepShape& shape, const ValueLayer& wins);
  void find_losses(const StepShape& shape, const ValueLayer& losses);
  void sweep_losses(const StepShape& shape, const ValueLayer& losses);
  void sweep_holds(const StepShape& shape, const ValueLayer& holds);

  SolveContext& context_;
  std::span<std::byte> memory_;
  std::size_t slot_bytes_ = 0;
  std::vector<Slot> slots_;
  const Step* step_ = nullptr;
  std::span<const Step> later_;
};

}  // namespace morris
