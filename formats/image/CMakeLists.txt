kiln_library(SOURCES blocks.cpp image.cpp image_type.cpp USES formats/bytes)
