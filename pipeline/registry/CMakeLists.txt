kiln_library(SOURCES registry.cpp text_spec.cpp USES pipeline/core)
