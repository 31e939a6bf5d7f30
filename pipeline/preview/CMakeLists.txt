kiln_library(
    SOURCES asset_index.cpp asset_pages.cpp preview.cpp preview_cache.cpp
    USES
        formats/base64 formats/bytes formats/image formats/jpeg formats/pack formats/png
        pipeline/driver pipeline/job pipeline/link pipeline/names pipeline/os pipeline/report)
