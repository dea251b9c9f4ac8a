# Most of a small file's time goes to the templates that every file instantiates. Compiling several as one does that
# once, so files in a batch must not share a local name.

# morris_batch(VARIABLE NAME SOURCE...) writes batches/NAME.cpp, which includes the sources, and adds it to VARIABLE.
function(morris_batch variable name)
  list(TRANSFORM ARGN REPLACE "(.+)" "#include \"\\1\"  // NOLINT(bugprone-suspicious-include)\n")
  list(JOIN ARGN "" includes)
  set(batch "${CMAKE_CURRENT_BINARY_DIR}/batches/${name}.cpp")
  # GCC would take the sources for headers, whose types must have no local member.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    string(PREPEND includes "#pragma GCC diagnostic ignored \"-Wsubobject-linkage\"\n")
  endif()
  file(CONFIGURE OUTPUT "${batch}" CONTENT "@includes@" @ONLY)
  set(${variable} ${${variable}} "${batch}" PARENT_SCOPE)
endfunction()

# morris_batch_by(VARIABLE PATTERN...) replaces the sources in VARIABLE with a batch for each pattern, and one for the
# rest. A pattern is a regular expression for the start of a path within the current folder, and its first word names
# the batch. A source with the property SKIP_UNITY_BUILD_INCLUSION stays apart.
function(morris_batch_by variable)
  set(rest ${${variable}})
  set(units "")
  foreach(source IN LISTS rest)
    get_source_file_property(apart "${source}" SKIP_UNITY_BUILD_INCLUSION)
    if(apart)
      list(APPEND units "${source}")
    endif()
  endforeach()
  list(REMOVE_ITEM rest ${units} "")
  foreach(pattern IN LISTS ARGN ITEMS "rest|.")
    set(members "")
    foreach(source IN LISTS rest)
      file(RELATIVE_PATH path "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
      if(path MATCHES "^(${pattern})")
        list(APPEND members "${source}")
      endif()
    endforeach()
    if(members)
      string(REGEX MATCH "^[a-z]+" name "${pattern}")
      morris_batch(units ${name} ${members})
      list(REMOVE_ITEM rest ${members})
    endif()
  endforeach()
  set(${variable} ${units} PARENT_SCOPE)
endfunction()

# morris_optimise(LEVEL BATCH...) gives batches of the current folder another level than the -O3 of a release. Most of
# a build's time goes to optimising, and most of the code runs once a command.
function(morris_optimise level)
  list(TRANSFORM ARGN REPLACE "(.+)" "${CMAKE_CURRENT_BINARY_DIR}/batches/\\1.cpp")
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:${level}>)
endfunction()
