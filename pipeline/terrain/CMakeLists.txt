kiln_library(
    SOURCES heightmap.cpp scattering.cpp seeded_relief.cpp terrain_converter.cpp terrain_file.cpp
    USES formats/bytes formats/image formats/pack pipeline/core pipeline/job pipeline/texture
    LIBRARIES PkgConfig::toml)
