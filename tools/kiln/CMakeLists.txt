kiln_program(kiln
    SOURCES
        build_command.cpp
        history_commands.cpp
        init_command.cpp
        main.cpp
        pack_commands.cpp
        text_command.cpp
    USES pipeline/build pipeline/core pipeline/registry pipeline/report tools/cli)
