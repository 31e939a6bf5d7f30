kiln_library(SOURCES diagnostic.cpp)
