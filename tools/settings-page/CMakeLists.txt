kiln_program(settings-page SOURCES main.cpp USES pipeline/core pipeline/registry tools/cli)
