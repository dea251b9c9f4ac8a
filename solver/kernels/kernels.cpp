#include "solver/kernels/kernels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "morris/errors.hpp"
#include "platform/fork_guard.hpp"
#include "platform/process.hpp"

namespace morris {
namespace {

/// AMD's processors before Zen 3 run `pext` and `pdep` in microcode.
bool is_pext_slow() {
#ifdef __x86_64__
  return __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
#else
  return false;
#endif
}

}  // namespace

std::vector<KernelSet> kernel_sets() {
  // Each set of kernels is a function's static, so a fork must not interrupt its initialisation.
  const ForkGuard guard;
  std::vector<KernelSet> sets = {{"avx512", avx512_kernels()},
                                 {"avx2", avx2_kernels()},
                                 {"avx2_no_pext", avx2_kernels_without_pext()},
                                 {"neon", neon_kernels()},
                                 {"portable", &portable_kernels()}};
  if (is_pext_slow()) std::swap(sets[1], sets[2]);
  return sets;
}

const Kernels& choose_kernels() {
  const std::string forced = environment("MORRIS_KERNELS");
  std::vector<std::string_view> names;
  for (const auto& [name, kernels] : kernel_sets()) {
    if (kernels == nullptr) continue;
    if (forced.empty() || name == forced) return *kernels;
    names.push_back(name);
  }
  throw InputError(
      fmt::format("MORRIS_KERNELS is '{}', but this processor runs {}", forced, fmt::join(names, ", ")));
}

}  // namespace morris
