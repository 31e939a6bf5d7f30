kiln_library(PART spec SOURCES spec/spec.cpp spec/traits.cpp USES pipeline/link pipeline/settings)
kiln_library(PART link
    SOURCES link/link.cpp
    USES pipeline/link pipeline/names tests/toy-kind/toy/spec)
kiln_converter(
    SOURCES program.cpp toy_converter.cpp
    USES pipeline/job pipeline/names tests/toy-kind/toy/spec)
