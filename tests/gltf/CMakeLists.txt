kiln_tests(gltf-tests
    SOURCES gltf_file.cpp images_test.cpp materials_test.cpp meshes_test.cpp nodes_test.cpp
    USES formats/base64 formats/png tests/project
    LIBRARIES
        meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json draco::draco PkgConfig::webp)
add_dependencies(gltf-tests kiln kiln-extract kiln-scene kiln-texture)
