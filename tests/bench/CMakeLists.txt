kiln_program(kiln-bench
    SOURCES
        build_speed.cpp
        main.cpp
        maya_speed.cpp
        measure.cpp
        scene_samples.cpp
        scene_speed.cpp
        text_speed.cpp
    USES formats/fbx formats/maya pipeline/core tests/support tools/cli
    LIBRARIES PkgConfig::assimp)
add_dependencies(kiln-bench kiln)
