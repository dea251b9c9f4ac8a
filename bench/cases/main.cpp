// morris_bench takes Google Benchmark's options. The codec and probe cases read the database in $MORRIS_DB.
#include "bench/arguments.hpp"
#include "bench/cases/cases.hpp"

namespace morris::bench {

benchmark::internal::Benchmark* add_case(const std::string& name, const std::function<void(State&)>& body) {
  return benchmark::RegisterBenchmark(name.c_str(), [body](State& state) {
    try {
      body(state);
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
    }
  });
}

}  // namespace morris::bench

int main(int argc, char** argv) {
  using namespace morris::bench;
  return exit_code_of([&] {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    add_game_cases();
    add_kernel_cases();
    add_table_cases();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
  });
}
