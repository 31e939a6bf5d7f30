# Debian compiles stb and tinygltf, but vcpkg has only their headers. This compiles those, under the
# names of Debian's libraries.

# Adds the library from a generated source that includes each header. Further arguments are the
# macros that turn a header into its implementation.
function(kiln_header_library name headers)
    list(GET headers 0 first)
    find_path(${name}_HEADERS ${first} PATH_SUFFIXES ${name} REQUIRED)
    list(TRANSFORM headers REPLACE "^(.+)$" "#include <\\1>\n")
    string(JOIN "" text "#include <string.h>\n" ${headers})
    file(CONFIGURE OUTPUT "${name}.cpp" CONTENT "${text}")

    add_library(kiln_${name} STATIC "${PROJECT_BINARY_DIR}/${name}.cpp")
    set_target_properties(kiln_${name} PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
    target_include_directories(kiln_${name} SYSTEM PUBLIC "${${name}_HEADERS}")
    target_compile_definitions(kiln_${name} PRIVATE ${ARGN})
    add_library(PkgConfig::${name} ALIAS kiln_${name})
endfunction()

kiln_header_library(stb "stb_dxt.h;stb_image.h;stb_image_write.h"
    STB_DXT_IMPLEMENTATION STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
target_sources(kiln_stb PRIVATE tools/windows/files/libstb.rect_pack.cpp)

kiln_header_library(tinygltf tiny_gltf.h TINYGLTF_IMPLEMENTATION)
target_link_libraries(kiln_tinygltf PRIVATE kiln_stb nlohmann_json::nlohmann_json)
