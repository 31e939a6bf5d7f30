# What a game links. This folder also builds alone, and needs only a C++20 compiler.
cmake_minimum_required(VERSION 3.20)
project(KilnLoader LANGUAGES CXX)

set(headers "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

add_library(kiln_loader STATIC
    src/atlas.cpp
    src/blending.cpp
    src/calendar.cpp
    src/caret.cpp
    src/checksum.cpp
    src/clip.cpp
    src/clip_events.cpp
    src/clip_player.cpp
    src/clip_sampler.cpp
    src/clip_time.cpp
    src/collision.cpp
    src/compression.cpp
    src/filling.cpp
    src/font.cpp
    src/format.cpp
    src/glyph_op_reader.cpp
    src/glyph_run.cpp
    src/grammar.cpp
    src/grid_ray.cpp
    src/group.cpp
    src/index.cpp
    src/kinds.cpp
    src/label_list.cpp
    src/language_buffer.cpp
    src/line_breaker.cpp
    src/line_extent.cpp
    src/load_plan.cpp
    src/locales.cpp
    src/localized.cpp
    src/manifest.cpp
    src/map_object.cpp
    src/map_projection.cpp
    src/material.cpp
    src/mesh.cpp
    src/number.cpp
    src/number_order.cpp
    src/pack.cpp
    src/pack_files.cpp
    src/pack_files_memory.cpp
    src/pack_set.cpp
    src/pattern.cpp
    src/pose.cpp
    src/result.cpp
    src/retargeter.cpp
    src/retargeter_bind.cpp
    src/rich_text.cpp
    src/root_motion.cpp
    src/scene.cpp
    src/scene_check.cpp
    src/shrinking.cpp
    src/skin_vertices.cpp
    src/skinning.cpp
    src/small_mips.cpp
    src/sound.cpp
    src/sprite.cpp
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
    src/upper_case.cpp
    src/verify.cpp
    src/world_matrices.cpp)
add_library(Kiln::loader ALIAS kiln_loader)
target_include_directories(kiln_loader PUBLIC "${headers}")
target_compile_features(kiln_loader PUBLIC cxx_std_20)

add_library(kiln_c STATIC
    src/c/arguments.cpp
    src/c/basics.cpp
    src/c/caret.cpp
    src/c/language.cpp
    src/c/loading.cpp
    src/c/map.cpp
    src/c/map_details.cpp
    src/c/mesh.cpp
    src/c/motion.cpp
    src/c/packs.cpp
    src/c/pose.cpp
    src/c/scene.cpp
    src/c/sound.cpp
    src/c/table.cpp
    src/c/terrain.cpp
    src/c/text.cpp
    src/c/texture.cpp)
add_library(Kiln::c ALIAS kiln_c)
target_include_directories(kiln_c PUBLIC "${headers}")
target_link_libraries(kiln_c PRIVATE kiln_loader)

# A system with neither kind of memory map passes the loader its own bytes.
if(WIN32 OR UNIX)
    target_sources(kiln_loader PRIVATE src/mapped_packs.cpp)
    target_sources(kiln_c PRIVATE src/c/folder.cpp)
endif()
if(WIN32)
    target_sources(kiln_loader PRIVATE src/files_windows.cpp)
elseif(UNIX)
    target_sources(kiln_loader PRIVATE src/files_posix.cpp)
endif()

foreach(library IN ITEMS kiln_loader kiln_c)
    set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(MSVC)
        target_compile_options(${library} PRIVATE /utf-8 /GR-)
    else()
        # Without fused multiply-adds, a pose is the same on every processor.
        target_compile_options(${library} PRIVATE -fno-exceptions -fno-rtti -ffp-contract=off)
        # A game's -Wextra would object to designated initializers that leave a field at zero.
        target_compile_options(${library} PRIVATE -Wno-missing-field-initializers)
    endif()
endforeach()

# For other languages to load. It, and the static one, are built only if something asks for them.
set_target_properties(kiln_c PROPERTIES EXCLUDE_FROM_ALL ON)
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
    add_library(kiln_c_shared SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:kiln_c>)
    add_library(Kiln::c_shared ALIAS kiln_c_shared)
    target_include_directories(kiln_c_shared PUBLIC "${headers}")
    target_link_libraries(kiln_c_shared PRIVATE kiln_loader)
    set_target_properties(kiln_c_shared PROPERTIES
        OUTPUT_NAME kiln SOVERSION 1 WINDOWS_EXPORT_ALL_SYMBOLS ON)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        target_link_options(kiln_c_shared PRIVATE
            "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/c/exports.map")
    endif()
endif()
