kiln_library(
    SOURCES
        arrays.cpp
        ascii_records.cpp
        attributes.cpp
        binary_records.cpp
        classic_material.cpp
        creation_time.cpp
        curves.cpp
        deformers.cpp
        fbx_reader.cpp
        graph.cpp
        layer_elements.cpp
        layers.cpp
        materials.cpp
        max_materials.cpp
        meshes.cpp
        omissions.cpp
        property_values.cpp
        records.cpp
        takes.cpp
        textures.cpp
        transforms.cpp
    USES formats/base64 formats/bytes formats/deflate formats/scene formats/shader
    LIBRARIES glm::glm)
