kiln_library(SOURCES scene.cpp skin_weights.cpp USES formats/bytes)
