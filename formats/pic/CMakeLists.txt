kiln_library(SOURCES pic.cpp USES formats/bytes formats/image LIBRARIES PkgConfig::stb)
