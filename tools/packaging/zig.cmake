# Builds with zig's Clang, which brings the C and C++ libraries of every system. toolchains.sh writes the commands for
# one target into the folder that ZIG_COMMANDS names.
set(CMAKE_C_COMPILER "$ENV{ZIG_COMMANDS}/cc")
set(CMAKE_CXX_COMPILER "$ENV{ZIG_COMMANDS}/c++")
set(CMAKE_AR "$ENV{ZIG_COMMANDS}/ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "$ENV{ZIG_COMMANDS}/ranlib" CACHE FILEPATH "")
# zig has neither precompiled headers nor OpenMP, and adds debugging information unless it is told to strip.
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
set(MORRIS_OPENMP OFF CACHE BOOL "")
set(CMAKE_C_FLAGS_INIT -g0)
set(CMAKE_CXX_FLAGS_INIT -g0)
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT -s)
endforeach()
if("$ENV{ZIG_COMMANDS}" MATCHES "macos[^/]*$")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_SYSTEM_PROCESSOR arm64)
  # Only a library that is installed has its name changed, and none is.
  set(CMAKE_INSTALL_NAME_TOOL false)
endif()
