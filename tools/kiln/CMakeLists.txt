kiln_program(kiln
    SOURCES
        build_command.cpp
        build_options.cpp
        build_outputs.cpp
        clean_command.cpp
        history_commands.cpp
        init_command.cpp
        main.cpp
        outer_build.cpp
        pack_commands.cpp
        patch_command.cpp
        schema_command.cpp
        stats_command.cpp
        text_command.cpp
        text_json.cpp
        text_values.cpp
        watch_command.cpp
    USES
        formats/bytes formats/depfile formats/pack formats/png pipeline/diagnostics pipeline/driver
        pipeline/kinds pipeline/kinds/text/report pipeline/kinds/text/spec pipeline/link
        pipeline/names pipeline/os pipeline/report pipeline/settings tools/cli)
