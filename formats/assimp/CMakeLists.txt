kiln_library(
    SOURCES
        assimp_reader.cpp
        glb_meshes.cpp
        glb_writer.cpp
        gltf_samplers.cpp
        hierarchy.cpp
        materials.cpp
        meshes.cpp
        takes.cpp
    USES formats/bytes formats/scene
    LIBRARIES glm::glm LibXml2::LibXml2 PkgConfig::assimp nlohmann_json::nlohmann_json)
