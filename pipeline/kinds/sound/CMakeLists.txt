kiln_library(PART spec SOURCES spec/spec.cpp USES pipeline/settings)
kiln_library(PART entry
    SOURCES entry/sound_entry.cpp
    USES formats/bytes formats/pack formats/sound
    LIBRARIES PkgConfig::opus)
kiln_converter(
    SOURCES mixing.cpp sound_converter.cpp
    USES
        formats/bytes formats/sound pipeline/job pipeline/kinds/sound/entry
        pipeline/kinds/sound/spec pipeline/names pipeline/settings
    LIBRARIES PkgConfig::samplerate)
