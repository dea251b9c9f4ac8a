# morris_embed(TARGET FUNCTION FILES...) compiles FILES into TARGET, as
# `morris::FUNCTION()`, which gives a span of pairs: each file's name and content. Run as a script, this file writes that source.
if(CMAKE_SCRIPT_MODE_FILE)
  set(arrays "")
  set(entries "")
  set(number 0)
  foreach(path IN LISTS FILES)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    get_filename_component(name "${path}" NAME)
    string(APPEND arrays "constexpr char file${number}[] = \"${escaped}\";\n")
    string(APPEND entries "    EmbeddedFile{\"${name}\", {file${number}, sizeof file${number} - 1}},\n")
    math(EXPR number "${number} + 1")
  endforeach()
  file(WRITE "${OUTPUT}" "#include <array>\n#include <span>\n#include <string_view>\n#include <utility>\n\n"
    "namespace morris {\nusing EmbeddedFile = std::pair<std::string_view, std::string_view>;\n"
    "namespace {\n${arrays}constexpr std::array<EmbeddedFile, ${number}> files = {\n${entries}};\n}\n"
    "std::span<const EmbeddedFile> ${FUNCTION}() { return files; }\n}\n")
  return()
endif()

function(morris_embed target function)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DFUNCTION=${function}" "-DFILES=${ARGN}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  set_source_files_properties("${output}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE "${output}")
endfunction()
