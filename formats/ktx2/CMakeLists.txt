kiln_library(SOURCES ktx2.cpp USES formats/bytes)
