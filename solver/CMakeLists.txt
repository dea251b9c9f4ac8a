# Rules, notation and the index: all that probing needs of this folder.
file(GLOB sources CONFIGURE_DEPENDS game/*.cpp index/*.cpp notation/*.cpp)
add_library(morris_game STATIC ${sources})
target_include_directories(morris_game PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_features(morris_game PUBLIC cxx_std_20)
target_link_libraries(morris_game PRIVATE fmt::fmt PkgConfig::xxhash "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
file(GLOB games CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/games/*.json")
morris_embed(morris_game embedded_games ${games})

if(NOT MORRIS_TOOLS)
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS retrograde/*.cpp kernels/*.cpp reference/*.cpp search/*.cpp)
add_library(morris_solver STATIC ${sources})
target_link_libraries(morris_solver PUBLIC morris_game fmt::fmt OpenMP::OpenMP_CXX)
# Each of these is compiled for an instruction set of its own.
file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
