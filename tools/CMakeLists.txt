# A client of the library like any other: it sees the public headers, the API's, the platform's and its own.
morris_folder(morris_tools SEES api platform BATCHES "parsers|cli/arguments/command_line|serve/server")
morris_optimise(-O1 parsers rest)
target_link_libraries(morris_tools PUBLIC morris_api morris::morris fmt::fmt Threads::Threads
                                   PRIVATE CLI11::CLI11 Boost::headers)
file(GLOB page CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
morris_embed(morris_tools embedded_page ${page})
# Boost 1.74 cannot tell by itself that libc++ has dropped std::result_of.
set_source_files_properties(serve/server.cpp "${CMAKE_CURRENT_BINARY_DIR}/batches/parsers.cpp"
                            PROPERTIES COMPILE_DEFINITIONS BOOST_ASIO_HAS_STD_INVOKE_RESULT)

add_executable(morris main.cpp)
target_precompile_headers(morris REUSE_FROM morris_precompiled)
morris_sees(morris tools api platform)
target_link_libraries(morris PRIVATE morris_tools)
