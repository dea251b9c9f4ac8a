# The batches keep OpenMP and libunistring out of a program that only probes and plays. The
# search and the text of positions are what a batch of queries spends its time in.
morris_folder(morris_play SEES solver db platform BATCHES "puzzles|openings" files "search|notation/position_text")
morris_optimise(-O1 puzzles files rest)
target_link_libraries(morris_play PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc morris::unistring PkgConfig::xxhash)
