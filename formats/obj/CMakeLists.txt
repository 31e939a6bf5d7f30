kiln_library(SOURCES obj_writer.cpp)
