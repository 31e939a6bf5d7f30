kiln_library(SOURCES decode.cpp encode.cpp USES formats/bytes formats/image LIBRARIES PkgConfig::stb)
