foreach(folder IN ITEMS
        core job registry workbook
        map raw scene sound table terrain text texture
        cache link report watch build preview)
    add_subdirectory(${folder})
endforeach()
