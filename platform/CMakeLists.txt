set_source_files_properties(parallel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
morris_folder(morris_platform)
morris_optimise(-O2 rest)
# Only libcurl's headers are used here. The library itself is loaded by the first read of a URL.
if(curl_FOUND)
  target_compile_definitions(morris_platform PRIVATE MORRIS_CURL)
  target_include_directories(morris_platform SYSTEM PRIVATE ${curl_INCLUDE_DIRS})
endif()
if(OpenMP_CXX_FOUND)
  # Only this file is built with OpenMP, which the precompiled headers are not.
  separate_arguments(flags NATIVE_COMMAND "${OpenMP_CXX_FLAGS}")
  set_source_files_properties(parallel.cpp PROPERTIES COMPILE_OPTIONS "${flags}" SKIP_PRECOMPILE_HEADERS ON
                                                      INCLUDE_DIRECTORIES "${OpenMP_CXX_INCLUDE_DIRS}")
endif()
