kiln_library(
    SOURCES
        clip_entry.cpp
        entry_builder.cpp
        font_entry.cpp
        manifest_entry.cpp
        map_entry.cpp
        mesh_record.cpp
        pack_writer.cpp
        patch.cpp
        scene_entry.cpp
        storage.cpp
        strings_entry.cpp
        table_entry.cpp
        terrain_entry.cpp
        texture_entry.cpp
    USES formats/bytes formats/image formats/scene formats/tiled
    LIBRARIES tsl::robin_map PkgConfig::zstd)
