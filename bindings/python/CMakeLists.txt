# Leaves the package in python/ of the build folder. Installing the component `python` makes a wheel's content.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.9 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
morris_batch(native native ${sources})
pybind11_add_module(morris_python MODULE NO_EXTRAS ${native})
morris_sees(morris_python bindings)
target_link_libraries(morris_python PRIVATE morris::morris fmt::fmt)
# This is glue, and optimising it further only lengthens the build.
target_compile_options(morris_python PRIVATE $<$<CONFIG:Release>:-O1>)
if(NOT APPLE)
  set(exports "${CMAKE_CURRENT_BINARY_DIR}/exports.map")
  file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: PyInit__native; local: *; };\n")
  target_link_options(morris_python PRIVATE "LINKER:--version-script,${exports}")
endif()

set(package "${PROJECT_BINARY_DIR}/python/morris")
set_target_properties(morris_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "${package}"
                                               INSTALL_RPATH_USE_LINK_PATH ON)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/morris" morris/*.py morris/*.pyi morris/py.typed)
file(MAKE_DIRECTORY "${package}")
foreach(module IN LISTS modules)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/morris/${module}" "${package}/${module}" SYMBOLIC)
  install(FILES morris/${module} DESTINATION morris COMPONENT python EXCLUDE_FROM_ALL)
endforeach()
install(TARGETS morris_python LIBRARY DESTINATION morris COMPONENT python EXCLUDE_FROM_ALL)
# A wheel to give away also has the program, and the notices of the libraries inside.
if(SKBUILD AND MORRIS_TOOLS)
  install(TARGETS morris RUNTIME DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT python EXCLUDE_FROM_ALL)
endif()
if(MORRIS_NOTICES)
  install(FILES "${MORRIS_NOTICES}" DESTINATION morris COMPONENT python EXCLUDE_FROM_ALL)
endif()
