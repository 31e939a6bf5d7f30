kiln_library(SOURCES label_text.cpp USES formats/bytes)
