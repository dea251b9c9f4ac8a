// Tests that run once for each instruction set.
#pragma once

#include <gtest/gtest.h>

#include "solver/kernels/kernels.hpp"

namespace morris::test {

/// An instruction set that the processor lacks is skipped, so that a run shows what it has not tested.
class WithEachKernelSet : public testing::TestWithParam<KernelSet> {
 public:
  static std::string name(const testing::TestParamInfo<KernelSet>& instance) {
    return std::string(instance.param.name);
  }

 protected:
  void SetUp() override {
    if (GetParam().kernels == nullptr) GTEST_SKIP() << "this processor lacks " << GetParam().name;
  }

  static const Kernels& kernels() { return *GetParam().kernels; }
};

}  // namespace morris::test
