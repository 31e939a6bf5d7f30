kiln_library(SOURCES diagnostic.cpp USES formats/bytes)
