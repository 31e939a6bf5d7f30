kiln_library(SOURCES entities.cpp LIBRARIES LibXml2::LibXml2)
