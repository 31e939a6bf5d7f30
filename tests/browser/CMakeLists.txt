kiln_library(SOURCES browser.cpp USES pipeline/os LIBRARIES nlohmann_json::nlohmann_json)
