kiln_library(
    SOURCES json_report.cpp outcome.cpp progress.cpp terminal_report.cpp text_picture.cpp
    USES formats/image pipeline/core
    LIBRARIES nlohmann_json::nlohmann_json)
