# The library behind morris/morris.h. Were it named libmorris.so, `-lmorris` would no longer find the C++ library.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
morris_batch(interface interface ${sources})
add_library(morris_c SHARED ${interface})
add_library(morris::c ALIAS morris_c)
morris_sees(morris_c bindings)
target_include_directories(morris_c INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(morris_c PRIVATE morris::morris fmt::fmt)
# The C++ library and the templates that it uses stay inside.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
if(NOT APPLE)
  target_link_options(morris_c PRIVATE "LINKER:--version-script=${exports}")
elseif(NOT CMAKE_CROSSCOMPILING)
  # Only Apple's linker has this option. Without it little is lost, since macOS binds each symbol to its own library.
  target_link_options(morris_c PRIVATE "LINKER:-exported_symbol,_morris_*")
endif()
if(WIN32)
  set_target_properties(morris_c PROPERTIES PREFIX "")
endif()
# The soname counts changes of the C interface, which has had none.
set_target_properties(morris_c PROPERTIES EXPORT_NAME c SOVERSION 1
                                          LINK_DEPENDS "${exports}" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
