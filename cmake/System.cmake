# platform/ has folders named after systems, and a build takes only its own.
if(WIN32)
  set(system windows)
elseif(APPLE)
  set(system macos)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(system linux)
else()
  set(system generic)
endif()
set(MORRIS_SYSTEM ${system} CACHE STRING "Whose calls to use: linux, macos, windows, or generic for POSIX alone")

# A pattern for the paths of the other systems' sources.
set(morris_other_systems linux macos windows generic)
list(REMOVE_ITEM morris_other_systems ${MORRIS_SYSTEM})
if(WIN32)
  list(APPEND morris_other_systems posix)
endif()
list(JOIN morris_other_systems | morris_other_systems)
set(morris_other_systems "/(${morris_other_systems})/[^/]+$")

if(WIN32)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    message(FATAL_ERROR "For Windows, morris is built with MinGW's GCC: see docs/building.md")
  endif()
  add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX)
  # GCC cannot align the stack for wide vectors there, and a batch has more sections than a plain object file holds.
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  # See platform/windows/narrow_paths.cpp.
  add_link_options(LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
endif()
