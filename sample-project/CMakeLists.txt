set(packs "${CMAKE_CURRENT_SOURCE_DIR}/out/desktop")

# Runs at every build. Kiln decides what is stale, and leaves an unchanged header alone.
add_custom_target(sample-packs
    COMMAND kiln build -C "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${packs}/kiln_assets.h"
    COMMENT "Running kiln build on sample-project"
    USES_TERMINAL)

add_executable(loader-example loader-example/main.cpp)
add_dependencies(loader-example sample-packs)
target_include_directories(loader-example PRIVATE "${packs}")
target_link_libraries(loader-example PRIVATE Kiln::loader)

add_subdirectory(game)
