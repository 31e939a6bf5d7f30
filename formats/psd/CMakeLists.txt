kiln_library(SOURCES psd_check.cpp USES formats/bytes)
