kiln_library(SOURCES charset.cpp USES formats/bytes LIBRARIES ICU::uc)
