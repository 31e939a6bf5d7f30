kiln_program(kiln
    SOURCES
        build_command.cpp
        history_commands.cpp
        init_command.cpp
        main.cpp
        pack_commands.cpp
        text_command.cpp
        text_json.cpp
        text_values.cpp
    USES formats/png pipeline/build pipeline/core pipeline/registry pipeline/report tools/cli)
