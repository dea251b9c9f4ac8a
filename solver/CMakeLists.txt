# Each kernel's file compiles the same headers for another instruction set.
set_source_files_properties(kernels/avx2.cpp kernels/avx512.cpp kernels/neon.cpp kernels/portable.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
morris_folder(morris_solver SEES platform BATCHES "retrograde|kernels")
morris_optimise(-O2 rest)
target_link_libraries(morris_solver PRIVATE PkgConfig::xxhash nlohmann_json::nlohmann_json)
set_source_files_properties(game/wording.cpp "${CMAKE_CURRENT_BINARY_DIR}/batches/rest.cpp"
                            PROPERTIES COMPILE_DEFINITIONS MORRIS_VERSION="${PROJECT_VERSION}")
file(GLOB games CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/games/*.json")
morris_embed(morris_solver embedded_games ${games})
