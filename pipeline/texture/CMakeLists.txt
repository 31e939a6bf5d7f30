kiln_library(
    SOURCES
        atlas_pages.cpp
        coverage.cpp
        encoding.cpp
        image_file.cpp
        mips.cpp
        normal_map.cpp
        sprite_cutting.cpp
        sprite_gathering.cpp
        texel.cpp
        texture_converter.cpp
        texture_settings.cpp
    USES
        formats/bytes formats/image formats/oiio formats/pack formats/pic formats/pixels
        formats/png formats/psd formats/tga pipeline/core pipeline/job
    LIBRARIES PkgConfig::stb)
add_dependencies(kiln_pipeline_texture kiln-oiio)

# A program that reads pictures may load this, and so counts it among its libraries.
list(GET OpenImageIO_LINK_LIBRARIES 0 oiio_library)
file(REAL_PATH "${oiio_library}" oiio_library)
target_compile_definitions(kiln_pipeline_texture INTERFACE KILN_OIIO_LIBRARY="${oiio_library}")
