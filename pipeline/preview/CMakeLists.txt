kiln_library(
    SOURCES
        asset_index.cpp
        asset_pages.cpp
        preview.cpp
        preview_cache.cpp
        raster.cpp
        scene_preview.cpp
        texture_preview.cpp
    USES
        formats/base64 formats/image formats/jpeg formats/pack formats/pixels formats/png
        formats/scene pipeline/driver pipeline/job pipeline/kinds/texture
        pipeline/kinds/texture/spec pipeline/link pipeline/names pipeline/os pipeline/report
        pipeline/settings)
