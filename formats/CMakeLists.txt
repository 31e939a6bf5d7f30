# Sets up a library whose kernels.cpp is compiled for several instruction sets.
function(kiln_set_up_kernels name)
    # Highway includes this file once for each instruction set.
    set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # On Windows, GCC aligns the stack to 16 bytes, and yet spills AVX registers to it with
        # moves that need 32 or 64 (GCC bug 54412). Unaligned moves are as fast, and never fault.
        target_compile_options(${name} PRIVATE -Wa,-muse-unaligned-vector-move)
    elseif(MSVC)
        target_link_libraries(${name} PRIVATE ${hwy_LINK_LIBRARIES})
    endif()
endfunction()

foreach(folder IN ITEMS
        bytes base64 charset deflate depfile pack
        image astc bc bc6h bc7 pixels cube_map stored_texture
        bmp dds jpeg ktx2 oiio pic png psd tga webp
        xml html workbook csv excel_xml label_text po xlsx
        json properties xliff
        font tiled sound
        scene shader assimp fbx glb gltf maya obj)
    add_subdirectory(${folder})
endforeach()
