kiln_library(SOURCES browser.cpp USES pipeline/core LIBRARIES nlohmann_json::nlohmann_json)
