foreach(folder IN ITEMS
        core job registry workbook
        map raw scene sound table terrain text texture
        cache link report watch build)
    add_subdirectory(${folder})
endforeach()
