foreach(folder IN ITEMS
        bytes pack
        image bc dds oiio pic png psd tga
        xml html workbook excel_xml
        scene assimp obj)
    add_subdirectory(${folder})
endforeach()
