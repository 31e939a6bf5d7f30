kiln_library(
    SOURCES
        collision_shapes.cpp documents.cpp element.cpp geometry.cpp json_elements.cpp
        known_fields.cpp layer_data.cpp object_linker.cpp objects.cpp properties.cpp reading.cpp
        shapes.cpp tile_sheet.cpp tiled_reader.cpp tilesets.cpp
    USES formats/base64 formats/bytes formats/deflate formats/json formats/xml
    LIBRARIES PkgConfig::zstd)
