kiln_library(SOURCES astc.cpp USES formats/image LIBRARIES astcenc::astcenc)
