kiln_library(
    SOURCES sound_entry.cpp sound_file.cpp
    USES formats/bytes formats/pack
    LIBRARIES PkgConfig::opus PkgConfig::sndfile)
