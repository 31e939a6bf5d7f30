kiln_program(kiln-report
    SOURCES main.cpp
    USES pipeline/build pipeline/core pipeline/job pipeline/preview pipeline/report tools/cli)
