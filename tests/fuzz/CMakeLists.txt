# One libFuzzer program per file, named fuzz_<name>. Its seeds are in seeds/<name>.
file(GLOB targets CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(file IN LISTS targets)
  get_filename_component(name "${file}" NAME_WE)
  string(REGEX REPLACE "_fuzz$" "" name "${name}")
  add_executable(fuzz_${name} "${file}")
  target_link_libraries(fuzz_${name} PRIVATE morris::morris fmt::fmt PkgConfig::zstd PkgConfig::xxhash)
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

# Only what the targets reach is traced, so that the same build runs the tests at a fair speed.
target_compile_options(morris_game PRIVATE -fsanitize=fuzzer-no-link)
target_compile_options(morris_library PRIVATE -fsanitize=fuzzer-no-link)
