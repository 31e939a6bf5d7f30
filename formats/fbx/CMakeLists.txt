kiln_library(
    SOURCES
        arrays.cpp
        ascii_records.cpp
        attributes.cpp
        binary_records.cpp
        curves.cpp
        deformers.cpp
        fbx_reader.cpp
        graph.cpp
        layer_elements.cpp
        layers.cpp
        materials.cpp
        meshes.cpp
        records.cpp
        takes.cpp
        transforms.cpp
    USES formats/base64 formats/bytes formats/scene
    LIBRARIES glm::glm PkgConfig::deflate)
