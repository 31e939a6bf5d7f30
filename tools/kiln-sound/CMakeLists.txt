kiln_program(kiln-sound SOURCES main.cpp USES pipeline/registry pipeline/sound tools/converter)
