kiln_library(SOURCES dds.cpp USES formats/bytes)
