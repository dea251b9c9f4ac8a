find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
morris_batch(support support ${sources})
add_library(morris_test_support STATIC ${support})
target_link_libraries(morris_test_support PUBLIC morris_reference GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(morris_test_support PUBLIC MORRIS_PROGRAM="$<TARGET_FILE:morris>"
                                                      MORRIS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The code under test is optimised; optimising the tests themselves only lengthens the build.
target_compile_options(morris_test_support PUBLIC -O0)
# For std::jthread, before libc++ 20.
target_compile_definitions(morris_test_support PUBLIC _LIBCPP_ENABLE_EXPERIMENTAL)
target_precompile_headers(morris_test_support PRIVATE <filesystem> <fstream> <random> <thread> <fmt/format.h>
                                                      <gmock/gmock.h>)

# The tests are laid out like the source, with one program for each top-level folder: test_<folder>.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
if(NOT MORRIS_C)
  list(FILTER test_files EXCLUDE REGEX ^bindings/)
endif()
set(MORRIS_TEST_SUITES "" CACHE STRING "Build only the test files with a suite whose name begins with this")
foreach(file IN LISTS test_files)
  if(MORRIS_TEST_SUITES)
    file(STRINGS "${file}" suites REGEX "^TEST[_FP]*\\(${MORRIS_TEST_SUITES}")
    if(NOT suites)
      continue()
    endif()
  endif()
  string(REGEX MATCH "^[^/]+" folder "${file}")
  if(NOT TARGET test_${folder})
    add_executable(test_${folder})
    target_link_libraries(test_${folder} PRIVATE morris_test_support GTest::gmock_main)
    target_precompile_headers(test_${folder} REUSE_FROM morris_test_support)
    # The loops of small games are too short to be given more threads otherwise.
    gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES ENVIRONMENT OMP_DYNAMIC=false)
  endif()
  list(APPEND folders ${folder})
  list(APPEND tests_of_${folder} "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
endforeach()
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  morris_batch(batch_of_${folder} ${folder} ${tests_of_${folder}})
  target_sources(test_${folder} PRIVATE ${batch_of_${folder}})
endforeach()

if(TARGET test_db)
  # So that the tests can watch these calls, and make them fail.
  target_sources(test_db PRIVATE db/system_calls.cpp)
  target_link_options(test_db PRIVATE "LINKER:--wrap=open,--wrap=pwrite,--wrap=fsync,--wrap=rename")
endif()
if(TARGET test_tools)
  target_link_libraries(test_tools PRIVATE morris_tools)
  add_dependencies(test_tools morris)
endif()
if(TARGET test_bindings)
  target_link_libraries(test_bindings PRIVATE morris::c)
endif()
if(MORRIS_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  add_test(NAME Python COMMAND Python::Interpreter -B -m pytest -q WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(Python PROPERTIES ENVIRONMENT
                       "PYTHONPATH=${PROJECT_BINARY_DIR}/python;MORRIS_PROGRAM=$<TARGET_FILE:morris>;OMP_DYNAMIC=false")
endif()
if(TARGET test_library)
  add_subdirectory(library/client)
  add_dependencies(test_library probing_example solving_example)
  target_compile_definitions(test_library PRIVATE MORRIS_EXAMPLES="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endif()

# morris_cannot_include(TARGET HEADER): a compiler with the target's include path does not find the header.
function(morris_cannot_include target header)
  add_test(NAME "Layers.${target}_cannot_include_${header}" COMMAND_EXPAND_LISTS
           COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only -xc++ /dev/null -include "${header}"
                   "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,;-I>")
  set_tests_properties("Layers.${target}_cannot_include_${header}"
                       PROPERTIES PASS_REGULAR_EXPRESSION "${header}.*(No such file|not found)")
endfunction()
foreach(header platform/file.hpp solver/game/bits.hpp db/format/format.hpp play/search.hpp)
  morris_cannot_include(morris_tools ${header})
endforeach()
morris_cannot_include(morris_solver db/format/format.hpp)
