# Users' files, for the program and the Python package. It is apart from the library, which needs no ICU.
pkg_check_modules(icu REQUIRED IMPORTED_TARGET GLOBAL icu-uc icu-i18n)
morris_folder(morris_loading_objects)
target_link_libraries(morris_loading_objects PRIVATE PkgConfig::icu)
add_library(morris_loading STATIC $<TARGET_OBJECTS:morris_loading_objects>)
target_link_libraries(morris_loading PUBLIC morris::morris PkgConfig::icu)
