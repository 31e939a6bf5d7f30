kiln_library(
    SOURCES converter_main.cpp standalone.cpp
    USES pipeline/core pipeline/job pipeline/link pipeline/registry pipeline/report tools/cli)
