kiln_library(
    SOURCES ktx2_reader.cpp ktx2_writer.cpp
    USES formats/bytes formats/deflate formats/image formats/stored_texture
    LIBRARIES PkgConfig::zstd)
