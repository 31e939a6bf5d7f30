kiln_library(
    SOURCES palette.cpp pixels.cpp
    USES formats/astc formats/bc formats/bc7 formats/bytes formats/image
    LIBRARIES glm::glm)
