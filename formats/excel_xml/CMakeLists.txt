kiln_library(
    SOURCES excel_xml.cpp excel_xml_writer.cpp
    USES formats/bytes formats/workbook formats/xml)
