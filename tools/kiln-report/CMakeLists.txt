kiln_program(kiln-report
    SOURCES main.cpp
    USES
        pipeline/diagnostics pipeline/driver pipeline/job pipeline/names pipeline/os
        pipeline/preview pipeline/report tools/cli)
