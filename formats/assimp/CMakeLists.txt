kiln_library(
    SOURCES
        assimp_reader.cpp
        glb_meshes.cpp
        glb_writer.cpp
        hierarchy.cpp
        materials.cpp
        meshes.cpp
        takes.cpp
    USES formats/bytes formats/scene
    LIBRARIES glm::glm LibXml2::LibXml2 PkgConfig::assimp)
