# It reads tables through morris/database.hpp, as any program does.
morris_folder(morris_play solver db platform)
target_link_libraries(morris_play PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc morris::unistring PkgConfig::xxhash)
