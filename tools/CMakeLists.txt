find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp commands/*.cpp server/*.cpp)
add_library(morris_tools STATIC ${sources})
target_link_libraries(morris_tools PUBLIC morris_db nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
target_compile_definitions(morris_tools PUBLIC MORRIS_VERSION="${PROJECT_VERSION}")
# Optimising instrumented CLI11 and JSON code takes far longer than the tests spend in it.
target_compile_options(morris_tools PRIVATE $<$<CONFIG:Instrumented>:-O0>)

add_executable(morris main.cpp)
target_link_libraries(morris PRIVATE morris_tools)

file(GLOB page CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
morris_embed(morris_tools embedded_page ${page})

# `serve` finds the HTTP module by one path from the program, in the build tree as when installed.
include(GNUInstallDirs)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
file(RELATIVE_PATH module_folder "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/morris")
add_library(morris_http MODULE server/transport/transport.cpp)
set_target_properties(morris_http PROPERTIES PREFIX "" OUTPUT_NAME http
                      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${module_folder}")
target_link_libraries(morris_http PRIVATE PkgConfig::httplib Threads::Threads)
install(TARGETS morris_http LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/morris")
set_source_files_properties(commands/serve.cpp PROPERTIES
                            COMPILE_DEFINITIONS MORRIS_HTTP_MODULE="${module_folder}/http.so")
target_link_libraries(morris_tools PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(morris morris_http)
