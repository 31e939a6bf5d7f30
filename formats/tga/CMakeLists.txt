kiln_library(SOURCES tga.cpp USES formats/bytes formats/image)
