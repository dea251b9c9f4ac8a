# The batches keep what solves or needs OpenMP out of a program that only probes.
morris_folder(morris_db SEES solver platform BATCHES "generate|verify|certify" survey arrays)
morris_optimise(-O2 survey rest)
target_link_libraries(morris_db PRIVATE PkgConfig::zstd PkgConfig::xxhash)
foreach(kind hashes sizes endings)
  file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/${kind}/*.txt")
  morris_embed(morris_db embedded_${kind} ${lists})
endforeach()
