# `./dev fuzz` builds these with libFuzzer. Other builds only compile them, so that they stay sound.
function(kiln_fuzzer name)
    if(KILN_FUZZ)
        add_executable(fuzz-${name})
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz-${name} OBJECT)
    endif()
    kiln_set_up(fuzz-${name} SOURCES ${ARGN} USES ${used})
endfunction()

set(used
    formats/bytes formats/fbx formats/image formats/maya formats/pack formats/psd formats/scene
    formats/tga formats/tiled pipeline/core pipeline/job pipeline/registry pipeline/scene)
kiln_fuzzer(fbx fbx.cpp)
kiln_fuzzer(map map.cpp)
kiln_fuzzer(maya maya.cpp)
kiln_fuzzer(picture picture.cpp)
