kiln_library(SOURCES xml_stream.cpp USES formats/bytes LIBRARIES LibXml2::LibXml2)
