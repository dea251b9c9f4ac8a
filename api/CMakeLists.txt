# The API and the JSON that the command line shares with it. It sees the public headers and its own, and no others.
morris_folder(morris_api_objects)
morris_optimise(-O1 rest)
target_link_libraries(morris_api_objects PRIVATE nlohmann_json::nlohmann_json)
# Whoever links this chooses the library beneath it: the whole one, or its probing side.
add_library(morris_api STATIC $<TARGET_OBJECTS:morris_api_objects>)
