kiln_program(kiln-text SOURCES main.cpp USES pipeline/registry pipeline/text tools/converter)
