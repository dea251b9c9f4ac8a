# Each top-level folder is a target that can include only the public headers and the folders that it names.
#
# Includes are spelled from the root, as in "solver/game/board.hpp", but the root is on no folder's include path.
# Instead each folder has a view: a directory that holds nothing but a link to it.

# morris_sees(TARGET FOLDER...)
function(morris_sees target)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  foreach(folder IN LISTS ARGN)
    set(view "${PROJECT_BINARY_DIR}/views/${folder}")
    file(MAKE_DIRECTORY "${view}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${view}/${folder}" SYMBOLIC)
    target_include_directories(${target} PRIVATE "${view}")
  endforeach()
endfunction()

# Reading these takes most of the time of a small file, so it is done once.
add_library(morris_precompiled OBJECT)
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
target_sources(morris_precompiled PRIVATE "${PROJECT_BINARY_DIR}/precompiled.cpp")
target_link_libraries(morris_precompiled PRIVATE fmt::fmt)
target_precompile_headers(morris_precompiled PRIVATE <algorithm> <atomic> <chrono> <filesystem> <functional> <map>
                          <memory> <mutex> <optional> <random> <set> <span> <sstream> <thread> <vector> <fmt/format.h>
                          <fmt/ranges.h>)
# The public headers are read once too, but for a checked build: precompiled headers give no warnings.
if(MORRIS_BATCHES AND NOT MORRIS_WERROR)
  file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/morris/*.hpp")
  target_include_directories(morris_precompiled PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_precompile_headers(morris_precompiled PRIVATE ${headers})
endif()

# morris_folder(TARGET [SEES FOLDER...] [BATCHES PATTERN...]) compiles every source beneath the current folder. With
# MORRIS_BATCHES that is one file, apart from those that the patterns make: see morris_batch_by.
function(morris_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SEES;BATCHES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|${morris_other_systems}")
  if(MORRIS_BATCHES)
    morris_batch_by(sources ${given_BATCHES})
  endif()
  add_library(${target} OBJECT ${sources})
  get_filename_component(own "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  morris_sees(${target} ${own} ${given_SEES})
  target_link_libraries(${target} PRIVATE fmt::fmt)
  target_precompile_headers(${target} REUSE_FROM morris_precompiled)
endfunction()
