kiln_library(
    SOURCES command_line.cpp built_packs.cpp
    USES formats/bytes pipeline/core pipeline/report
    LIBRARIES CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS KILN_VERSION="${PROJECT_VERSION}")
