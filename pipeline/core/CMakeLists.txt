kiln_library(
    SOURCES
        asset_name.cpp
        diagnostic.cpp
        digest.cpp
        frame_ranges.cpp
        glob.cpp
        hot_spot.cpp
        identifiers.cpp
        language_tag.cpp
        options.cpp
        os/file.cpp
        os/folder.cpp
        os/logged_run.cpp
        os/memory.cpp
        os/parallel.cpp
        os/process.cpp
        os/program.cpp
        passed_over.cpp
        section_reader.cpp
        setting_spec.cpp
        settings.cpp
        settings_file.cpp
        suggestion.cpp
        toml_values.cpp
        unicode.cpp
    USES formats/bytes
    LIBRARIES ICU::uc OpenSSL::Crypto PkgConfig::toml Threads::Threads ${CMAKE_DL_LIBS})
