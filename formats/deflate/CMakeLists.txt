kiln_library(SOURCES deflate.cpp LIBRARIES PkgConfig::deflate)
