# Proves that a new kind of asset is its own folder and three edits. Each edit is made to a copy,
# from which a second `kiln` is linked.
set(loader "${PROJECT_SOURCE_DIR}/runtime-loader")

# Copies one of the loader's files into the build folder, with a line added before `anchor`.
function(copy_with_line from to anchor line)
    file(READ "${loader}/${from}" text)
    string(REPLACE "${anchor}" "${line}\n${anchor}" text "${text}")
    file(CONFIGURE OUTPUT "${to}" CONTENT "${text}" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${loader}/${from}")
endfunction()

# 1. A line in the loader's table of kinds.
copy_with_line(include/kiln/kind_table.h include/kiln/kind_table.h "#endif"
               [[KILN_KIND(1000, kToy, KILN_TOY, "toy", Toy, ToyId, true)]])
include_directories(BEFORE "${CMAKE_CURRENT_BINARY_DIR}/include")

# 2. Its view's header, where that table is expanded.
copy_with_line(src/kinds.cpp kinds.cpp [[#include "kiln/verify.h"]]
               [[#include "tests/toy-kind/toy/spec/view.h"]])

# 3. Its name in the list of kinds.
get_property(kinds GLOBAL PROPERTY KILN_KINDS)
add_subdirectory(toy)
kiln_register_kinds(kinds_with_toy ${kinds} toy)

add_library(loader_with_toy OBJECT "${CMAKE_CURRENT_BINARY_DIR}/kinds.cpp")
target_include_directories(loader_with_toy PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(loader_with_toy PRIVATE Kiln::loader)

get_target_property(libraries kiln LINK_LIBRARIES)
list(TRANSFORM libraries REPLACE kiln_registered_kinds kinds_with_toy)
add_executable(kiln-with-toy $<TARGET_OBJECTS:kiln>)
target_link_libraries(kiln-with-toy PRIVATE loader_with_toy ${libraries})
kiln_converter_program(toy kinds_with_toy)
target_link_libraries(kiln-toy PRIVATE loader_with_toy)
set_target_properties(kiln-with-toy kiln-toy PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
