kiln_library(
    SOURCES
        json_report.cpp
        junit_report.cpp
        markup.cpp
        outcome.cpp
        progress.cpp
        sarif_report.cpp
        terminal_report.cpp
        text_picture.cpp
        trace_report.cpp
    USES formats/image pipeline/core
    LIBRARIES nlohmann_json::nlohmann_json)
