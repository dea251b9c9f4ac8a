# A program takes from the library only the objects that it calls. So OpenMP stays out of one that only probes, and
# sockets out of any but our own. The macros of windows.h stay within their batch.
set_source_files_properties(parallel.cpp team.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
morris_folder(morris_platform BATCHES program windows)
morris_optimise(-O2 program windows rest)
if(curl_FOUND)
  target_compile_definitions(morris_platform PRIVATE MORRIS_CURL)
  target_include_directories(morris_platform SYSTEM PRIVATE ${curl_INCLUDE_DIRS})
endif()
if(TARGET OpenMP::OpenMP_CXX)
  # Only this file is built with OpenMP, which the precompiled headers are not.
  separate_arguments(flags NATIVE_COMMAND "${OpenMP_CXX_FLAGS}")
  set_source_files_properties(team.cpp PROPERTIES COMPILE_OPTIONS "${flags}" SKIP_PRECOMPILE_HEADERS ON
                                                  INCLUDE_DIRECTORIES "${OpenMP_CXX_INCLUDE_DIRS}")
endif()
