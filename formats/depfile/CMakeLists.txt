kiln_library(SOURCES depfile.cpp USES formats/bytes)
