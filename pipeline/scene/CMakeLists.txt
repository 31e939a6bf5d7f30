kiln_library(
    SOURCES mesh_optimizer.cpp placeholder.cpp scene_converter.cpp texture_paths.cpp
    USES
        formats/assimp formats/bytes formats/pack formats/scene
        pipeline/core pipeline/job pipeline/registry
    LIBRARIES meshoptimizer::meshoptimizer)
