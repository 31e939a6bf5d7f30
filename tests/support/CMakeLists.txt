kiln_library(SOURCES samples.cpp USES formats/bytes formats/image formats/png)
