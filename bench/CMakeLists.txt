find_package(benchmark REQUIRED)

function(morris_benchmark name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE morris_reference)
  target_precompile_headers(${name} REUSE_FROM morris_precompiled)
endfunction()

file(GLOB cases CONFIGURE_DEPENDS cases/*.cpp)
morris_batch(all_cases cases ${cases} "${PROJECT_SOURCE_DIR}/tests/support/scratch.cpp")
morris_benchmark(morris_bench ${all_cases})
target_link_libraries(morris_bench PRIVATE benchmark::benchmark)

morris_benchmark(morris_solve_bench solve_bench.cpp)
morris_benchmark(morris_query_bench query_bench.cpp)
morris_benchmark(morris_convert_bench convert_bench.cpp)
morris_benchmark(morris_matches matches.cpp)
morris_benchmark(morris_tries_bench tries_bench.cpp)
