find_package(benchmark REQUIRED)

file(GLOB cases CONFIGURE_DEPENDS cases/*.cpp)
add_executable(morris_bench ${cases} "${PROJECT_SOURCE_DIR}/tests/support/scratch.cpp")
target_link_libraries(morris_bench PRIVATE morris_db benchmark::benchmark)

add_executable(morris_solve_bench solve_bench.cpp)
target_link_libraries(morris_solve_bench PRIVATE morris_tools)

add_executable(morris_query_bench query_bench.cpp)
target_link_libraries(morris_query_bench PRIVATE morris_library fmt::fmt)

add_executable(morris_matches matches.cpp)
target_link_libraries(morris_matches PRIVATE morris_tools)
