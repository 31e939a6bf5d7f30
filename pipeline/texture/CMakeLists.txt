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
