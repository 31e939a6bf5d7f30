foreach(folder IN ITEMS
        cli converter
        kiln kiln-extract kiln-sheet kiln-strings
        kiln-scene kiln-text kiln-texture)
    add_subdirectory(${folder})
endforeach()

# `kiln` runs these, and links none of their libraries.
add_dependencies(kiln kiln-extract kiln-sheet kiln-strings kiln-scene kiln-text kiln-texture)
