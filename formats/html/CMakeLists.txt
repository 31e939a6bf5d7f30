kiln_library(SOURCES entities.cpp LIBRARIES ICU::uc)
