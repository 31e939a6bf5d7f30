kiln_library(
    SOURCES indentation.cpp inline_codes.cpp own_codes.cpp segments.cpp unit_reader.cpp
        xliff_reader.cpp xliff_writer.cpp
    USES formats/bytes formats/charset formats/xml)
