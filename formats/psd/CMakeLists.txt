kiln_library(SOURCES psd.cpp psd_facts.cpp USES formats/bytes formats/image)
