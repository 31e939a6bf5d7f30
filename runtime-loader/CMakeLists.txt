# What a game links. This folder also builds alone, and needs only a C++20 compiler.
cmake_minimum_required(VERSION 3.20)
project(KilnLoader LANGUAGES CXX)

add_library(kiln_loader STATIC
    src/atlas.cpp
    src/checksum.cpp
    src/clip.cpp
    src/collision.cpp
    src/compression.cpp
    src/filling.cpp
    src/font.cpp
    src/format.cpp
    src/grammar.cpp
    src/grid_ray.cpp
    src/label_list.cpp
    src/language_buffer.cpp
    src/line_breaker.cpp
    src/locales.cpp
    src/localized.cpp
    src/manifest.cpp
    src/map_object.cpp
    src/mesh.cpp
    src/pack.cpp
    src/pack_set.cpp
    src/pose.cpp
    src/result.cpp
    src/scene.cpp
    src/scene_check.cpp
    src/skinning.cpp
    src/sound.cpp
    src/sprite.cpp
    src/step_reader.cpp
    src/string_table.cpp
    src/table.cpp
    src/terrain.cpp
    src/terrain_mesh.cpp
    src/terrain_ray.cpp
    src/text_layout.cpp
    src/texture.cpp
    src/tile_map.cpp
    src/transform.cpp
    src/typed_levels.cpp
    src/typed_text.cpp
    src/verify.cpp)
add_library(Kiln::loader ALIAS kiln_loader)
target_include_directories(kiln_loader PUBLIC include)
target_compile_features(kiln_loader PUBLIC cxx_std_20)

# A system with neither kind of memory map passes the loader its own bytes.
if(WIN32)
    target_sources(kiln_loader PRIVATE src/mapped_packs.cpp src/map_file_windows.cpp)
elseif(UNIX)
    target_sources(kiln_loader PRIVATE src/mapped_packs.cpp src/map_file_posix.cpp)
endif()

if(MSVC)
    target_compile_options(kiln_loader PRIVATE /utf-8 /GR-)
else()
    target_compile_options(kiln_loader PRIVATE -fno-exceptions -fno-rtti)
endif()
