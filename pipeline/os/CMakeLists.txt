kiln_library(
    SOURCES
        destination.cpp
        file.cpp
        file_parts.cpp
        file_mark.cpp
        folder.cpp
        folder_events.cpp
        interruption.cpp
        logged_run.cpp
        memory.cpp
        parallel.cpp
        path.cpp
        path_target.cpp
        process.cpp
        program.cpp
    USES formats/bytes
    LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})
