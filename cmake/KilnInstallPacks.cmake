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

function(_kiln_list_packs folder result)
    string(REPEAT "[0-9a-f]" 16 digits)
    string(REGEX REPLACE "([[*?])" "[\\1]" plain_folder "${folder}")
    file(GLOB packs RELATIVE "${folder}" "${plain_folder}/*-${digits}.kpak")
    set(${result} "${packs}" PARENT_SCOPE)
endfunction()

_kiln_list_packs("${kiln_there}" kiln_old)
_kiln_list_packs("${kiln_packs}" kiln_new)
if(NOT kiln_new)
    message(FATAL_ERROR "There are no packs in ${kiln_packs}")
endif()

# CMake takes a file of the same second for the same file, and the manifest keeps its name.
file(REMOVE "${kiln_there}/kiln.manifest")
foreach(kiln_file IN LISTS kiln_new ITEMS kiln.manifest)
    file(INSTALL "${kiln_packs}/${kiln_file}" DESTINATION "${kiln_destination}")
    list(REMOVE_ITEM kiln_old "${kiln_file}")
endforeach()
foreach(kiln_file IN LISTS kiln_old)
    file(REMOVE "${kiln_there}/${kiln_file}")
endforeach()
