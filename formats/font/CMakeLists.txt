kiln_library(
    SOURCES face.cpp rasterizer.cpp
    USES formats/bytes
    LIBRARIES Freetype::Freetype PkgConfig::harfbuzz)
# Debian 13's HarfBuzz asks for -pthread, with which the precompiled headers were not made.
set_target_properties(kiln_formats_font PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
