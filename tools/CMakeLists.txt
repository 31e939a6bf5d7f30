# `kiln` runs these, and links none of their libraries.
set(programs
    kiln-extract kiln-report kiln-sheet kiln-strings kiln-thumbnail
    kiln-map kiln-raw kiln-scene kiln-sound kiln-table kiln-terrain kiln-text kiln-texture)

foreach(folder IN ITEMS cli converter kiln ${programs})
    add_subdirectory(${folder})
endforeach()
add_dependencies(kiln ${programs})

# Each finds the others beside itself.
install(TARGETS kiln ${programs} kiln-http kiln-oiio DESTINATION bin)
