kiln_library(
    SOURCES map_converter.cpp
    USES formats/pack formats/tiled pipeline/core pipeline/job pipeline/registry)
