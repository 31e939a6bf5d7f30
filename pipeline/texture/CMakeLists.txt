kiln_library(
    SOURCES image_file.cpp mips.cpp texture_converter.cpp
    USES
        formats/bc formats/bytes formats/image formats/oiio formats/pack formats/pic formats/png
        formats/psd formats/tga pipeline/core pipeline/job)
add_dependencies(kiln_pipeline_texture kiln-oiio)
