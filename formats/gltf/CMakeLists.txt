# Debian's Draco exports an older tinygltf of its own, so the real one must be linked before it.
kiln_library(
    SOURCES
        accessor.cpp
        animations.cpp
        buffers.cpp
        cameras_and_lights.cpp
        container.cpp
        document.cpp
        draco.cpp
        extensions.cpp
        gltf_reader.cpp
        keyframes.cpp
        materials.cpp
        meshes.cpp
        nodes.cpp
        primitive.cpp
        properties.cpp
        reading.cpp
        size_check.cpp
        skins.cpp
        surface.cpp
        textures.cpp
    USES formats/base64 formats/bytes formats/charset formats/scene
    LIBRARIES
        glm::glm LibXml2::LibXml2 meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
        PkgConfig::tinygltf draco::draco tsl::robin_map)
