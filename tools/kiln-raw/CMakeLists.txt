kiln_program(kiln-raw SOURCES main.cpp USES pipeline/registry pipeline/raw tools/converter)
