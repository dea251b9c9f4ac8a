find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(morris_test_support STATIC ${sources})
target_link_libraries(morris_test_support PUBLIC morris_tools GTest::gmock)
target_compile_definitions(morris_test_support PUBLIC MORRIS_PROGRAM="$<TARGET_FILE:morris>"
                                                      MORRIS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The code under test is optimised; optimising the tests themselves only lengthens the build.
target_compile_options(morris_test_support PUBLIC $<$<CONFIG:Release>:-O1> $<$<CONFIG:Instrumented>:-O0>)

# One program per folder, named test_<folder>.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS *_test.cpp)
set(MORRIS_TEST_SUITES "" CACHE STRING "Build only the test files with a suite whose name begins with this")
foreach(file IN LISTS test_files)
  if(MORRIS_TEST_SUITES)
    file(STRINGS "${file}" suites REGEX "^TEST[_FP]*\\(${MORRIS_TEST_SUITES}")
    if(NOT suites)
      continue()
    endif()
  endif()
  get_filename_component(folder "${file}" DIRECTORY)
  get_filename_component(folder "${folder}" NAME)
  if(NOT TARGET test_${folder})
    add_executable(test_${folder})
    target_link_libraries(test_${folder} PRIVATE morris_test_support GTest::gmock_main)
    add_dependencies(test_${folder} morris)
    gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
  endif()
  target_sources(test_${folder} PRIVATE "${file}")
endforeach()

# The example in the manual, linked as an outside program links it.
set(manual "${PROJECT_SOURCE_DIR}/docs/library.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" page)
string(REGEX MATCH "```cpp\n([^`]*)```" example "${page}")
file(CONFIGURE OUTPUT manual_example.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
add_executable(manual_example "${CMAKE_CURRENT_BINARY_DIR}/manual_example.cpp")
target_link_libraries(manual_example PRIVATE morris::morris)
if(TARGET test_library)
  add_dependencies(test_library manual_example)
  target_compile_definitions(test_library PRIVATE MORRIS_EXAMPLE="$<TARGET_FILE:manual_example>")
endif()

# So that failure_test.cpp can make any of these fail.
if(TARGET test_generate)
  target_link_options(test_generate PRIVATE "LINKER:--wrap=pwrite,--wrap=fsync,--wrap=rename")
endif()
