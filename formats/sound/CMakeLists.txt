kiln_library(SOURCES sound_file.cpp USES formats/bytes LIBRARIES PkgConfig::sndfile)
