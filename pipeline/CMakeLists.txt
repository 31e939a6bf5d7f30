foreach(folder IN ITEMS
        core job registry workbook
        map scene sound table terrain text texture
        link report build)
    add_subdirectory(${folder})
endforeach()
