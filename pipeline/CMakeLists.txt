foreach(folder IN ITEMS core job registry scene text texture link report build)
    add_subdirectory(${folder})
endforeach()
