morris_folder(morris_solver platform)
target_link_libraries(morris_solver PRIVATE PkgConfig::xxhash nlohmann_json::nlohmann_json)
set_source_files_properties(game/wording.cpp "${CMAKE_CURRENT_BINARY_DIR}/batches/game.cpp"
                            PROPERTIES COMPILE_DEFINITIONS MORRIS_VERSION="${PROJECT_VERSION}")
file(GLOB games CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/games/*.json")
morris_embed(morris_solver embedded_games ${games})
