kiln_library(SOURCES base64.cpp USES formats/bytes LIBRARIES OpenSSL::Crypto)
