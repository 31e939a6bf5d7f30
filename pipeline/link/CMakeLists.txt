kiln_library(
    SOURCES
        budgets.cpp
        collisions.cpp
        entry_reader.cpp
        header.cpp
        languages.cpp
        link_checks.cpp
        link_rules.cpp
        link_set.cpp
        link_view.cpp
        merge.cpp
        output_folder.cpp
        pack_split.cpp
        publish.cpp
        reference_graph.cpp
        references.cpp
    USES formats/pack pipeline/job pipeline/names pipeline/os pipeline/settings)
