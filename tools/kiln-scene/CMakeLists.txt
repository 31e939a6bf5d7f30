kiln_program(kiln-scene
    SOURCES main.cpp
    USES pipeline/registry pipeline/scene pipeline/texture tools/converter)
