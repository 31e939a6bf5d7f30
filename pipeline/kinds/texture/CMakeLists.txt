kiln_library(PART spec
    SOURCES
        spec/cell_size.cpp
        spec/channel_source.cpp
        spec/hot_spot.cpp
        spec/map_name.cpp
        spec/spec.cpp
        spec/traits.cpp
    USES formats/bytes pipeline/link pipeline/names pipeline/settings)
kiln_library(PART entry SOURCES entry/texture_entry.cpp USES formats/image formats/pack pipeline/os)
kiln_library(PART link SOURCES link/link.cpp USES pipeline/kinds/texture/spec pipeline/link)
kiln_library(PART report SOURCES report/report.cpp USES pipeline/report)
kiln_converter(
    SOURCES
        atlas_pages.cpp
        block_loss.cpp
        channel_packing.cpp
        coverage.cpp
        cube.cpp
        encoding.cpp
        format_choice.cpp
        grid.cpp
        image_file.cpp
        image_meaning.cpp
        image_uses.cpp
        map_pixels.cpp
        mips.cpp
        oiio_image.cpp
        painted_mips.cpp
        program.cpp
        source_image.cpp
        source_texture.cpp
        sprite_cutting.cpp
        sprite_gathering.cpp
        sprite_sheet.cpp
        stored_blocks.cpp
        stored_values.cpp
        stretch.cpp
        texel.cpp
        texture_converter.cpp
        texture_output.cpp
        texture_parts.cpp
        texture_settings.cpp
    USES
        formats/bmp formats/bytes formats/cube_map formats/dds formats/image formats/jpeg
        formats/ktx2 formats/oiio formats/pack formats/pic formats/pixels formats/png formats/psd
        formats/stored_texture formats/tga formats/webp pipeline/job pipeline/kinds/texture/entry
        pipeline/kinds/texture/spec pipeline/names pipeline/os pipeline/settings
    LIBRARIES PkgConfig::stb)
kiln_library(PART preview
    SOURCES preview/preview.cpp preview/texture_preview.cpp
    USES
        formats/image formats/pack formats/pixels pipeline/job pipeline/kinds/texture
        pipeline/kinds/texture/report pipeline/kinds/texture/spec pipeline/names pipeline/preview
        pipeline/settings)
add_dependencies(kiln_pipeline_kinds_texture kiln-oiio)
# GCC takes a file in a unity build for a header, whose templates may not use local types.
set_source_files_properties(mips.cpp stretch.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
