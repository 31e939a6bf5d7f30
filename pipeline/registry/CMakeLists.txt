kiln_library(
    SOURCES registry.cpp scene_spec.cpp sound_spec.cpp text_spec.cpp texture_spec.cpp
    USES pipeline/core)
