kiln_library(
    SOURCES own_command.cpp raw_converter.cpp
    USES formats/bytes formats/depfile pipeline/core pipeline/job)
