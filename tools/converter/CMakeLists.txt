kiln_library(
    SOURCES main.cpp standalone.cpp
    USES
        pipeline/diagnostics pipeline/job pipeline/kinds pipeline/link pipeline/names pipeline/os
        pipeline/os/interposed pipeline/report pipeline/settings tools/cli)
