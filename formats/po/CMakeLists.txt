kiln_library(
    SOURCES plural_formula.cpp po_reader.cpp po_writer.cpp
    USES formats/bytes formats/charset)
