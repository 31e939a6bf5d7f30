kiln_library(SOURCES depfile.cpp)
