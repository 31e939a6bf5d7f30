kiln_program(kiln-strings
    SOURCES main.cpp export_command.cpp status_command.cpp strings_project.cpp
    USES formats/bytes pipeline/build pipeline/core pipeline/registry pipeline/report pipeline/text
         tools/cli)
