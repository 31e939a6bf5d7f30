kiln_library(SOURCES event_watcher.cpp polling_watcher.cpp USES pipeline/core)
