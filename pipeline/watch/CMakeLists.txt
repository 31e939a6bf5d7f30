kiln_library(SOURCES event_watcher.cpp folder_tree.cpp polling_watcher.cpp USES pipeline/core)
