kiln_program(kiln-map SOURCES main.cpp USES pipeline/registry pipeline/map tools/converter)
