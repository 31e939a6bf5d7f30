kiln_library(PART spec
    SOURCES spec/clip_tables.cpp spec/spec.cpp spec/traits.cpp
    USES formats/bytes pipeline/link pipeline/names pipeline/settings)
kiln_library(PART entry
    SOURCES
        entry/clip_entry.cpp entry/clip_motion.cpp entry/curve_packing.cpp entry/mesh_record.cpp
        entry/scene_entry.cpp
    USES formats/pack formats/scene)
kiln_library(PART report SOURCES report/report.cpp USES pipeline/report)
kiln_library(PART link SOURCES link/link.cpp USES pipeline/link)
kiln_converter(
    SOURCES
        authoring_program.cpp
        blend_shapes.cpp
        blender/blender_export.cpp
        blender/export_materials.cpp
        blender/export_meshes.cpp
        blender/export_reader.cpp
        blender/world_motion.cpp
        clip_fitting.cpp
        clip_plan.cpp
        collision_tree.cpp
        detail_levels.cpp
        drawn_meshes.cpp
        event_plan.cpp
        image_traits.cpp
        influences.cpp
        markers.cpp
        maya_export.cpp
        maya_references.cpp
        maya_scene.cpp
        maya_script.cpp
        mesh_builder.cpp
        motion_rules.cpp
        names.cpp
        placeholder.cpp
        program.cpp
        root_track.cpp
        rule_names.cpp
        scene_check.cpp
        scene_converter.cpp
        scene_file.cpp
        skeleton.cpp
        skin_gauge.cpp
        take_samples.cpp
        tangents.cpp
        texture_paths.cpp
        texture_uses.cpp
        triangulation.cpp
        welding.cpp
    USES
        formats/assimp formats/bytes formats/charset formats/fbx formats/gltf formats/maya
        formats/pack formats/scene pipeline/job pipeline/kinds/scene/entry pipeline/kinds/scene/spec
        pipeline/kinds/texture pipeline/kinds/texture/spec pipeline/names pipeline/os
        pipeline/settings
    LIBRARIES glm::glm meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
kiln_library(PART preview
    SOURCES
        preview/preview.cpp preview/raster.cpp preview/scene_facts.cpp preview/scene_preview.cpp
        preview/surface.cpp
    USES
        formats/image formats/scene pipeline/kinds/scene/report pipeline/kinds/texture/preview
        pipeline/preview)

# The script that runs inside Blender is part of the converter, and so of its steps' keys.
file(GLOB scripts CONFIGURE_DEPENDS blender/script/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script IN LISTS scripts)
    cmake_path(GET script FILENAME name)
    file(READ "${script}" text)
    string(APPEND script_files "ScriptFile{\"${name}\", R\"kiln(${text})kiln\"},\n")
endforeach()
configure_file(blender/script_files.cpp.in script_files.cpp @ONLY)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/script_files.cpp"
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(kiln_pipeline_kinds_scene PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/script_files.cpp")
