find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(morris_test_support STATIC ${sources})
target_link_libraries(morris_test_support PUBLIC morris_tools GTest::gmock)
target_compile_definitions(morris_test_support PUBLIC MORRIS_PROGRAM="$<TARGET_FILE:morris>"
                                                      MORRIS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The code under test is optimised; optimising the tests themselves only lengthens the build.
target_compile_options(morris_test_support PUBLIC -O1)

# One program per folder, named test_<folder>.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS *_test.cpp)
foreach(file IN LISTS test_files)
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
