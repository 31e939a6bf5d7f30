kiln_library(
    SOURCES
        registry.cpp
        scene_spec.cpp
        settings_page.cpp
        settings_schema.cpp
        sound_spec.cpp
        text_spec.cpp
        texture_spec.cpp
    USES pipeline/core
    LIBRARIES nlohmann_json::nlohmann_json)
