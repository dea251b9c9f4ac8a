// Tells which system platform/ is built for. The rest of the project uses only C++ and POSIX.
#pragma once

// MORRIS_GENERIC_PLATFORM builds the fallbacks on Linux too, so that they can be tested.
#if defined(__linux__) && !defined(MORRIS_GENERIC_PLATFORM)
#define MORRIS_LINUX
#endif
