add_executable(check "${PROJECT_SOURCE_DIR}/proof/check.c")
add_executable(check_moves moves.c)
target_include_directories(check_moves PRIVATE "${PROJECT_SOURCE_DIR}")
add_dependencies(test_proof check check_moves)
target_compile_definitions(test_proof PRIVATE MORRIS_CHECKER="$<TARGET_FILE:check>"
                                              MORRIS_CHECKER_MOVES="$<TARGET_FILE:check_moves>")
