kiln_library(
    SOURCES element.cpp layer_data.cpp objects.cpp tiled_reader.cpp tilesets.cpp
    USES formats/base64 formats/bytes formats/xml
    LIBRARIES PkgConfig::deflate PkgConfig::zstd)
