kiln_library(
    SOURCES plain_png.cpp png.cpp
    USES formats/bytes formats/deflate formats/image
    LIBRARIES PNG::PNG PkgConfig::deflate)
