kiln_library(SOURCES excel_xml.cpp USES formats/bytes formats/workbook formats/xml)
