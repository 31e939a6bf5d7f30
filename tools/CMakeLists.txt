# `kiln` runs these, and links none of their libraries.
set(programs
    kiln-extract kiln-report kiln-sheet kiln-strings kiln-thumbnail
    kiln-map kiln-raw kiln-scene kiln-sound kiln-table kiln-terrain kiln-text kiln-texture)

foreach(folder IN ITEMS cli converter kiln settings-page ${programs})
    add_subdirectory(${folder})
endforeach()
add_dependencies(kiln ${programs})
add_executable(Kiln::kiln ALIAS kiln)

# Each is installed, with its manual page and its completion.
set(KILN_PROGRAMS kiln ${programs} PARENT_SCOPE)
