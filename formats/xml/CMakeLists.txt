kiln_library(SOURCES xml_stream.cpp xml_tree.cpp USES formats/bytes LIBRARIES LibXml2::LibXml2)
