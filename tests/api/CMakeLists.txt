# The API is tested on the library's probing side alone: without the solver's analysis and kernels, without what
# writes or proves tables, and without OpenMP. If the API comes to need any of those, this program does not link.
set(objects "")
foreach(folder platform solver db play)
  list(APPEND objects "$<TARGET_OBJECTS:morris_${folder}>")
endforeach()
set(solving "/(retrograde|kernels|generate|verify|team)(/[^.]*)?[.]cpp[.]o")
add_library(morris_probing STATIC "$<FILTER:${objects},EXCLUDE,${solving}>" "${PROJECT_SOURCE_DIR}/platform/team.cpp")
morris_sees(morris_probing platform)
# The whole library's dependencies, less OpenMP.
get_target_property(libraries morris_library LINK_LIBRARIES)
list(FILTER libraries EXCLUDE REGEX OpenMP)
target_link_libraries(morris_probing PUBLIC ${libraries})

add_executable(test_api api_test.cpp)
morris_sees(test_api api)
target_compile_definitions(test_api PRIVATE MORRIS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(test_api PRIVATE -O0)
target_link_libraries(test_api PRIVATE morris_api morris_probing nlohmann_json::nlohmann_json GTest::gmock_main)
gtest_discover_tests(test_api DISCOVERY_MODE PRE_TEST)
