kiln_library(SOURCES registry.cpp USES pipeline/core)
