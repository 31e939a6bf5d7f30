kiln_library(
    SOURCES
        byte_size.cpp
        converter_spec.cpp
        options.cpp
        own_sections.cpp
        section_reader.cpp
        setting_spec.cpp
        setting_types.cpp
        settings.cpp
        settings_file.cpp
        settings_page.cpp
        settings_schema.cpp
        toml_values.cpp
    USES formats/bytes pipeline/diagnostics pipeline/names pipeline/os
    LIBRARIES nlohmann_json::nlohmann_json PkgConfig::toml)
