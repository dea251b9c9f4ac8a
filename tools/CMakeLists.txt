find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp commands/*.cpp)
add_library(morris_tools STATIC ${sources})
target_link_libraries(morris_tools PUBLIC morris_db nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
target_compile_definitions(morris_tools PUBLIC MORRIS_VERSION="${PROJECT_VERSION}")

add_executable(morris main.cpp)
target_link_libraries(morris PRIVATE morris_tools)
