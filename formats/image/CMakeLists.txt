kiln_library(SOURCES image.cpp image_type.cpp USES formats/bytes)
