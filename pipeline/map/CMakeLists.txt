kiln_library(
    SOURCES map_converter.cpp map_files.cpp
    USES
        formats/bytes formats/image formats/pack formats/tiled pipeline/core pipeline/job
        pipeline/registry pipeline/texture)
