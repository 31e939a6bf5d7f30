kiln_library(SOURCES jpeg.cpp USES formats/bytes formats/image LIBRARIES PkgConfig::stb)
