# Most of a small file's time goes to the templates that every file instantiates. Compiling several as one does that
# once, so files in a batch must not share a local name. The library and the program are built so only with
# MORRIS_BATCHES.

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

# morris_batch_folders(VARIABLE) puts a batch in place of the sources in the current folder, and of those beneath
# each folder within it. The kernels and the file with OpenMP stay apart, since each has flags of its own.
function(morris_batch_folders variable)
  set(batches "")
  set(names "")
  foreach(source IN LISTS ${variable})
    file(RELATIVE_PATH path "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
    set(name top)
    if(path MATCHES "^([^/]+)/")
      set(name ${CMAKE_MATCH_1})
    endif()
    if(name STREQUAL kernels OR path STREQUAL parallel.cpp)
      list(APPEND batches "${source}")
    else()
      list(APPEND names ${name})
      list(APPEND sources_of_${name} "${source}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    morris_batch(batches ${name} ${sources_of_${name}})
  endforeach()
  set(${variable} ${batches} PARENT_SCOPE)
endfunction()
