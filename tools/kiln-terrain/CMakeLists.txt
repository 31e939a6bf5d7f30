kiln_program(kiln-terrain SOURCES main.cpp USES pipeline/registry pipeline/terrain tools/converter)
