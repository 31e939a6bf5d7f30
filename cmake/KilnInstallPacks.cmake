# Runs when a game is installed, with the variables that kiln_install_assets sets.

# Another build folder, or `kiln watch`, may have published other packs since the game was built.
execute_process(COMMAND ${kiln_command} COMMAND_ERROR_IS_FATAL ANY)
file(SHA256 "${kiln_header}" kiln_compiled)
file(SHA256 "${kiln_packs}/kiln_assets.h" kiln_current)
if(NOT kiln_compiled STREQUAL kiln_current)
    message(FATAL_ERROR "The assets have other names or sizes than when the game was compiled; "
                        "build it again")
endif()

cmake_path(ABSOLUTE_PATH kiln_destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
cmake_path(ABSOLUTE_PATH kiln_destination)  # The prefix may be relative too.
set(kiln_there "$ENV{DESTDIR}${kiln_destination}")
string(REPEAT "[0-9a-f]" 16 kiln_digits)
file(GLOB kiln_old RELATIVE "${kiln_there}" "${kiln_there}/*-${kiln_digits}.kpak")
file(GLOB kiln_new RELATIVE "${kiln_packs}" "${kiln_packs}/*-${kiln_digits}.kpak")

# CMake takes a file of the same second for the same file, and the manifest keeps its name.
file(REMOVE "${kiln_there}/kiln.manifest")
foreach(kiln_file IN LISTS kiln_new ITEMS kiln.manifest)
    file(INSTALL "${kiln_packs}/${kiln_file}" DESTINATION "${kiln_destination}")
    list(REMOVE_ITEM kiln_old "${kiln_file}")
endforeach()
foreach(kiln_file IN LISTS kiln_old)
    file(REMOVE "${kiln_there}/${kiln_file}")
endforeach()
