kiln_library(
    SOURCES mixing.cpp sound_converter.cpp
    USES formats/bytes formats/sound pipeline/core pipeline/job
    LIBRARIES PkgConfig::samplerate)
