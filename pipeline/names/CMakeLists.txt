kiln_library(
    SOURCES
        asset_boundary.cpp
        asset_name.cpp
        folder_tree.cpp
        glob.cpp
        identifiers.cpp
        language_tag.cpp
        skipped_files.cpp
        suggestion.cpp
        unicode.cpp
    USES pipeline/os
    LIBRARIES ICU::uc)
