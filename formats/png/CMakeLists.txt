kiln_library(SOURCES png.cpp USES formats/bytes formats/image LIBRARIES PNG::PNG)
