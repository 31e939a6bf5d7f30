kiln_program(kiln-thumbnail
    SOURCES main.cpp
    USES formats/bytes formats/png pipeline/core pipeline/texture tools/cli)

install(FILES kiln.thumbnailer DESTINATION share/thumbnailers)
install(FILES kiln-pictures.xml DESTINATION share/mime/packages)
