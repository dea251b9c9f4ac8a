# The plain versions, which the tests and the benchmarks set beside the fast ones. Both see every folder.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
morris_batch(reference reference ${sources})
add_library(morris_reference STATIC ${reference})
target_include_directories(morris_reference PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(morris_reference PUBLIC morris::morris fmt::fmt)
