kiln_library(
    SOURCES
        budgets.cpp
        header.cpp
        languages.cpp
        link_checks.cpp
        link_set.cpp
        members.cpp
        merge.cpp
        output_folder.cpp
        pack_split.cpp
        publish.cpp
        references.cpp
        table_structs.cpp
        voice_check.cpp
    USES formats/pack pipeline/job pipeline/names pipeline/os pipeline/settings)
