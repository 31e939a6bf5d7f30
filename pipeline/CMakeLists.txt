foreach(folder IN ITEMS
        os names diagnostics settings job cache link report driver preview workbook kinds)
    add_subdirectory(${folder})
endforeach()
