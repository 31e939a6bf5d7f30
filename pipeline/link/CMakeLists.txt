kiln_library(
    SOURCES
        header.cpp
        identifiers.cpp
        link_checks.cpp
        link_set.cpp
        merge.cpp
        pack_split.cpp
        publish.cpp
        references.cpp
    USES formats/bytes formats/pack pipeline/core pipeline/job)
