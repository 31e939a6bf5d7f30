kiln_program(kiln-bench
    SOURCES build_speed.cpp main.cpp measure.cpp text_speed.cpp
    USES pipeline/core tests/support tools/cli)
add_dependencies(kiln-bench kiln)
