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
        blender/blender_export.cpp
        blender/export_materials.cpp
        blender/export_meshes.cpp
        blender/export_reader.cpp
        blender/world_motion.cpp
        clips/clip_fitting.cpp
        clips/clip_plan.cpp
        clips/event_plan.cpp
        clips/motion_rules.cpp
        clips/root_track.cpp
        clips/rule_names.cpp
        clips/skin_gauge.cpp
        clips/take_samples.cpp
        materials/image_traits.cpp
        materials/texture_paths.cpp
        materials/texture_uses.cpp
        maya/maya_export.cpp
        maya/maya_references.cpp
        maya/maya_scene.cpp
        maya/maya_script.cpp
        meshes/blend_shapes.cpp
        meshes/collision_tree.cpp
        meshes/detail_levels.cpp
        meshes/drawn_meshes.cpp
        meshes/influences.cpp
        meshes/markers.cpp
        meshes/mesh_builder.cpp
        meshes/tangents.cpp
        meshes/triangulation.cpp
        meshes/welding.cpp
        names.cpp
        placeholder.cpp
        program.cpp
        scene_check.cpp
        scene_converter.cpp
        scene_file.cpp
        skeleton.cpp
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
