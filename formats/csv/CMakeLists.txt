kiln_library(SOURCES csv.cpp USES formats/bytes formats/workbook)
