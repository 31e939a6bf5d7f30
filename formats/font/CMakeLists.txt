kiln_library(
    SOURCES face.cpp rasterizer.cpp
    USES formats/bytes
    LIBRARIES Freetype::Freetype PkgConfig::harfbuzz)
