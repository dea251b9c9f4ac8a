// The cases of morris_bench. All but the solvers' use Nine Men's Morris.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

namespace morris::bench {

using benchmark::DoNotOptimize;
using benchmark::State;

/// A case that throws, as one without its tables does, is skipped with the message.
benchmark::internal::Benchmark* add_case(const std::string& name, const std::function<void(State&)>& body);

/// Times `visit` on one item after another, round and round.
template <class Items, class Visit>
void time_each(State& state, const Items& items, Visit&& visit) {
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    visit(items[next]);
    benchmark::ClobberMemory();
    if (++next == items.size()) next = 0;
  }
}

void add_game_cases();
void add_kernel_cases();
void add_table_cases();

}  // namespace morris::bench
