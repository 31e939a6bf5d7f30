kiln_library(
    SOURCES
        built_packs.cpp
        command_line.cpp
        completion.cpp
        manual_page.cpp
        output_file.cpp
        source_places.cpp
    USES
        formats/bytes formats/pack pipeline/diagnostics pipeline/job pipeline/names pipeline/os
        pipeline/report pipeline/settings
    LIBRARIES CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS KILN_VERSION="${PROJECT_VERSION}")
