# The tests read the sample's packs, and those of a small project with what the sample lacks. That
# is built in a folder whose name is not ASCII, for the sake of Windows.
set(copy "${CMAKE_CURRENT_BINARY_DIR}/größe")
add_custom_target(c-interface-packs
    COMMAND ${CMAKE_COMMAND} -E rm -rf "${copy}/assets"
    COMMAND ${CMAKE_COMMAND} -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/project" "${copy}"
    COMMAND kiln -C "${copy}" build
    COMMAND kiln -C "${copy}" build --variant first
    COMMAND kiln -C "${copy}" patch out/desktop.first out/desktop -o patch.kpak
    VERBATIM)
kiln_add_assets(c-interface-packs "${PROJECT_SOURCE_DIR}/sample-project")

get_target_property(sample_packs c-interface-packs KILN_PACKS)
set(small_project "${CMAKE_CURRENT_BINARY_DIR}")
include(Tests.cmake)
add_dependencies(c-interface-tests c-interface-packs)
set_target_properties(c-interface-tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
