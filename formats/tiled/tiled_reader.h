#pragma once

#include "formats/tiled/element.h"

namespace kiln::formats::tiled {

/// The limit for all tile layers together.
inline constexpr std::size_t kMostCells = std::size_t{1} << 27;

/// What the layers and objects may hold together. Each has a copy of what it takes from its
/// template, its tile or its group, so a small file could ask for any amount.
inline constexpr std::size_t kMostDetailBytes = std::size_t{512} << 20;

/// Reads a .tmx with its tilesets and templates, as "TMX Map Format" in Tiled's manual has it.
/// Paths of images and in properties stay as they are written. Throws `TiledError`.
Map read_map(const File& file, const OpenFile& open, const MeasureImage& measure);

}  // namespace kiln::formats::tiled
