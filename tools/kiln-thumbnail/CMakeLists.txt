kiln_program(kiln-thumbnail
    SOURCES main.cpp
    USES
        formats/bytes formats/png pipeline/diagnostics pipeline/kinds/texture pipeline/os tools/cli)

install(FILES kiln.thumbnailer DESTINATION "${CMAKE_INSTALL_DATADIR}/thumbnailers")
install(FILES kiln-pictures.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
