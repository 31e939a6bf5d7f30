kiln_program(kiln-table SOURCES main.cpp USES pipeline/registry pipeline/table tools/converter)
