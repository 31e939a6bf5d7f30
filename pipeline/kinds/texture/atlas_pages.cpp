#include "pipeline/kinds/texture/atlas_pages.h"

#include <stb_rect_pack.h>

#include <algorithm>
#include <cmath>

namespace kiln::pipeline {
namespace {

using Rectangles = std::vector<stbrp_rect>;

/// Packs the rectangles into a square of this side, and returns whether all of them fit.
bool pack_into(Rectangles& rectangles, int side) {
    std::vector<stbrp_node> nodes(side);
    stbrp_context context;
    stbrp_init_target(&context, side, side, nodes.data(), side);
    return stbrp_pack_rects(&context, rectangles.data(), static_cast<int>(rectangles.size())) != 0;
}

/// Packs the rectangles into the smallest square that holds them all. If none does, it packs as
/// many as the largest square holds.
void pack_page(Rectangles& rectangles, int most_side) {
    double area = 0;
    for (const stbrp_rect& it : rectangles) {
        area += static_cast<double>(it.w) * it.h;
    }
    int side = std::min(static_cast<int>(std::sqrt(area)), most_side);
    while (!pack_into(rectangles, side) && side < most_side) {
        side = std::min(side + side / 16 + 1, most_side);
    }
}

/// Copies an image into its cells of the page, and fills the rest of them with its edge pixels.
void draw(const formats::Image& image, const stbrp_rect& cells, std::uint32_t cell,
          formats::Image& page) {
    for (std::uint32_t y = 0; y < cells.h * cell; ++y) {
        const auto from = image.row(std::min(y, image.height - 1));
        const auto into = page.row(cells.y * cell + y)
                              .subspan(std::size_t{cell} * cells.x, std::size_t{cell} * cells.w);
        std::fill(std::ranges::copy(from, into.begin()).out, into.end(), from.back());
    }
}

}  // namespace

std::uint32_t cell_side(const TextureSettings& settings) {
    return block_shape(settings.format.value_or(PixelFormat::kBc7)).side;
}

std::uint32_t page_side(const TextureSettings& settings) {
    const std::uint32_t cell = cell_side(settings);
    return (settings.max_size > 0 ? settings.max_size : 4096) / cell * cell;
}

AtlasPages arrange_pages(const std::vector<formats::Image>& images, std::uint32_t most_side,
                         std::uint32_t cell) {
    const auto cells_for = [&](std::uint32_t side) {
        return static_cast<int>((side + cell - 1) / cell);
    };
    Rectangles waiting;
    for (const formats::Image& image : images) {
        waiting.push_back({.id = static_cast<int>(waiting.size()),
                           .w = cells_for(image.width),
                           .h = cells_for(image.height)});
    }
    AtlasPages pages{.places = std::vector<AtlasPlace>(images.size())};
    while (!waiting.empty()) {
        pack_page(waiting, cells_for(most_side));
        const auto placed = std::ranges::stable_partition(
            waiting, [](const stbrp_rect& it) { return it.was_packed == 0; });
        int width = 0;
        int height = 0;
        for (const stbrp_rect& it : placed) {
            width = std::max(width, it.x + it.w);
            height = std::max(height, it.y + it.h);
        }
        formats::Image& page =
            pages.images.emplace_back(formats::make_image(width * cell, height * cell));
        for (const stbrp_rect& it : placed) {
            draw(images[it.id], it, cell, page);
            pages.places[it.id] = {pages.images.size() - 1, it.x * cell, it.y * cell};
        }
        waiting.erase(placed.begin(), placed.end());
    }
    return pages;
}

}  // namespace kiln::pipeline
