# The examples in the manual, built as an outside program is. By itself, this project finds an installed morris.
cmake_minimum_required(VERSION 3.22)
project(morris_client LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(morris 1 REQUIRED)
  # Each installed header must compile by itself.
  file(GLOB headers "${morris_DIR}/../../../include/morris/*.hpp")
  set_source_files_properties(${headers} PROPERTIES LANGUAGE CXX)
  add_library(headers OBJECT ${headers})
  target_compile_options(headers PRIVATE -w)
  target_link_libraries(headers PRIVATE morris::morris)
endif()

set(manual "${CMAKE_CURRENT_SOURCE_DIR}/../../../docs/library.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" page)
foreach(name Probing Solving)
  string(REGEX MATCH "## ${name}[^`]*```cpp\n([^`]*)```" example "${page}")
  string(TOLOWER "${name}_example" program)
  file(CONFIGURE OUTPUT ${program}.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
  add_executable(${program} "${CMAKE_CURRENT_BINARY_DIR}/${program}.cpp")
  target_link_libraries(${program} PRIVATE morris::morris)
endforeach()
