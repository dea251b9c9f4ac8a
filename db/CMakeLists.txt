# The library that programs link: it reads tables, and needs no OpenMP.
file(GLOB sources CONFIGURE_DEPENDS table/*.cpp probe/*.cpp)
add_library(morris_library STATIC ${sources})
add_library(morris::morris ALIAS morris_library)
target_include_directories(morris_library PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(morris_library PUBLIC morris_game
                      PRIVATE fmt::fmt PkgConfig::zstd PkgConfig::xxhash Threads::Threads)
file(GLOB hashes CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/hashes/*.txt")
morris_embed(morris_library embedded_hashes ${hashes})

if(NOT MORRIS_TOOLS)
  return()
endif()

# Making, checking and summarising databases.
file(GLOB sources CONFIGURE_DEPENDS generate/*.cpp verify/*.cpp survey/*.cpp)
add_library(morris_db STATIC ${sources})
target_link_libraries(morris_db PUBLIC morris_library morris_solver PkgConfig::zstd PkgConfig::xxhash)
