kiln_program(kiln-report
    SOURCES main.cpp
    USES
        pipeline/diagnostics pipeline/driver pipeline/job pipeline/kinds pipeline/names pipeline/os
        pipeline/preview pipeline/report tools/cli)
target_link_libraries(kiln-report PRIVATE kiln_registered_kinds_previewers)
