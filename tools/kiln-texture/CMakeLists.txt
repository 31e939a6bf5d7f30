kiln_program(kiln-texture SOURCES main.cpp USES pipeline/registry pipeline/texture tools/converter)
