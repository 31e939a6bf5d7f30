kiln_library(
    SOURCES assimp_reader.cpp hierarchy.cpp materials.cpp meshes.cpp space.cpp takes.cpp
    USES formats/bytes formats/scene
    LIBRARIES glm::glm LibXml2::LibXml2 PkgConfig::assimp)
