# The solver alone, for a cross compiler: it needs no library but those that come as headers.
cmake_minimum_required(VERSION 3.22)
project(morris_arm LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)

get_filename_component(root ../.. ABSOLUTE)
include("${root}/cmake/Embed.cmake")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}/platform/*.cpp" "${root}/solver/*.cpp")
file(GLOB games CONFIGURE_DEPENDS "${root}/data/games/*.json")
add_executable(hashes hashes.cpp "${root}/db/format/format.cpp" ${sources})
morris_embed(hashes embedded_games ${games})
target_include_directories(hashes PRIVATE "${root}" "${root}/include")
target_compile_definitions(hashes PRIVATE FMT_HEADER_ONLY XXH_INLINE_ALL MORRIS_VERSION="test")
target_compile_options(hashes PRIVATE -Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-psabi -idirafter /usr/include)
target_precompile_headers(hashes PRIVATE <algorithm> <filesystem> <functional> <map> <set> <fmt/format.h>)
# Building takes longer than running, so only what a solve spends its time in is optimised.
file(GLOB_RECURSE hot "${root}/solver/kernels/*.cpp" "${root}/solver/index/*.cpp" "${root}/solver/retrograde/rows/*.cpp"
     "${root}/solver/retrograde/sweep/*.cpp")
set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
target_link_options(hashes PRIVATE -static)
