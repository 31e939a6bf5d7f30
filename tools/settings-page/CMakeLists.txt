kiln_program(settings-page
    SOURCES main.cpp
    USES pipeline/kinds pipeline/os pipeline/settings tools/cli)
