kiln_library(SOURCES byte_reader.cpp)
