kiln_program(kiln-texture SOURCES main.cpp USES pipeline/registry pipeline/texture tools/converter)

list(GET OpenImageIO_LINK_LIBRARIES 0 oiio_library)
file(REAL_PATH "${oiio_library}" oiio_library)
target_compile_definitions(kiln-texture PRIVATE KILN_OIIO_LIBRARY="${oiio_library}")
