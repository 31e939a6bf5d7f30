// The integral is that of Karis, "Real Shading in Unreal Engine 4", 2013. Sampling it at random
// turns a sun into speckles, so it is summed as Barnes and Hut sum gravity: a far patch of the sky
// counts as one light at the center of its brightness. Every texel is then counted exactly once.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <utility>
#include <vector>

#include "formats/cube_map/faces.h"
#include "formats/cube_map/lighting.h"
#include "formats/image/lanes.h"

namespace kiln::formats {
namespace {

/// The finest patches are then narrower than the lobe of any mip.
constexpr std::uint32_t kMostPatchesPerSide = 256;

/// A square of this many texels a side shares one choice of patches.
constexpr std::uint32_t kTileSide = 4;

/// A square part of a face.
struct Patch {
    glm::vec4 light{0};  ///< The color times the solid angle.
    glm::vec3 middle{0};
    glm::vec3 bright_spot{0};
    float solid_angle = 0;

    void add(const Patch& part) {
        light += part.light;
        middle += part.middle;
        bright_spot += part.bright_spot;
        solid_angle += part.solid_angle;
    }
};

/// The patches of one size, face by face and row by row.
struct PatchGrid {
    std::uint32_t side = 0;
    std::vector<Patch> patches = std::vector<Patch>(std::size_t{6} * side * side);
};

PatchGrid finest_patches(const CubeMap& faces) {
    const std::uint32_t side = faces[0].width;
    const float texel_area = 4 / static_cast<float>(side * side);
    PatchGrid grid{std::min(std::bit_ceil(side), kMostPatchesPerSide)};
    for (std::size_t face = 0; face < faces.size(); ++face) {
        for (std::uint32_t at = 0; at < side * side; ++at) {
            const float u = cube::middle_of(at % side, side);
            const float v = cube::middle_of(at / side, side);
            const float angle = cube::solid_angle_at(u, v) * texel_area;
            const glm::vec3 middle = glm::normalize(cube::axes_of(face).point(u, v)) * angle;
            const glm::vec4 color = cube::to_vector(faces[face].pixels[at]);
            // The bounds keep the square of the sum within the range of a float.
            const float brightness = std::clamp(color[0] + color[1] + color[2], 1e-6F, 1e12F);
            const std::size_t row = face * grid.side + at / side * grid.side / side;
            grid.patches[row * grid.side + at % side * grid.side / side].add(
                {color * angle, middle, middle * brightness, angle});
        }
    }
    return grid;
}

/// Returns grids from one patch a face to the finest. Four patches make one of the grid before.
std::vector<PatchGrid> patch_tree(const CubeMap& faces) {
    std::vector<PatchGrid> tree;
    tree.push_back(finest_patches(faces));
    while (tree.back().side > 1) {
        const PatchGrid& fine = tree.back();
        PatchGrid coarse{fine.side / 2};
        for (std::size_t at = 0; at < fine.patches.size(); ++at) {
            const std::size_t row = at / fine.side / 2;
            coarse.patches[row * coarse.side + at % fine.side / 2].add(fine.patches[at]);
        }
        tree.push_back(std::move(coarse));
    }
    for (PatchGrid& grid : tree) {
        for (Patch& patch : grid.patches) {
            if (patch.solid_angle > 0) {
                patch.middle = glm::normalize(patch.middle);
                patch.bright_spot = glm::normalize(patch.bright_spot);
            }
        }
    }
    std::ranges::reverse(tree);
    return tree;
}

/// One row of a tile.
using Row = Lanes<float, kTileSide>;

/// Sums the light that the texels of one row of a tile reflect.
struct RowSum {
    std::array<Row, 3> normal{};
    std::array<Row, 4> light{};
    Row weight{};

    /// Returns the GGX distribution times the cosine, scaled to a peak of 1.
    HWY_INLINE Row lobe(glm::vec3 direction, float alpha_squared) const {
        const Row x = normal[0] - direction[0];
        const Row y = normal[1] - direction[1];
        const Row z = normal[2] - direction[2];
        const Row half_sine_squared = (x * x + y * y + z * z) * 0.25F;
        const Row cosine = Row::all(1) - half_sine_squared * 2;
        const Row root =
            Row::all(alpha_squared) / (half_sine_squared * (1 - alpha_squared) + alpha_squared);
        return root * root * greater(cosine, Row{});
    }

    HWY_INLINE void add(const Patch& patch, float alpha_squared) {
        const Row at_spot = lobe(patch.bright_spot, alpha_squared);
        const Row at_middle = lobe(patch.middle, alpha_squared);
        light[0] += at_spot * patch.light[0];
        light[1] += at_spot * patch.light[1];
        light[2] += at_spot * patch.light[2];
        light[3] += at_middle * patch.light[3];
        weight += at_middle * patch.solid_angle;
    }
};

class TileFilter {
public:
    TileFilter(std::span<const PatchGrid> tree, float alpha)
        : tree_(tree), alpha_(alpha), coarseness_(0.7F - 0.5F * alpha) {}

    /// Fills the tile of `image` that starts at this texel.
    void fill(const cube::FaceAxes& axes, std::uint32_t left, std::uint32_t top,
              FloatImage& image) {
        const std::uint32_t width = std::min(kTileSide, image.width - left);
        const std::uint32_t height = std::min(kTileSide, image.height - top);
        const auto normal_at = [&](std::uint32_t x, std::uint32_t y) {
            return glm::normalize(axes.point(cube::middle_of(left + x, image.width),
                                             cube::middle_of(top + y, image.width)));
        };
        choose_patches({normal_at(0, 0), normal_at(width - 1, 0), normal_at(0, height - 1),
                        normal_at(width - 1, height - 1)});
        for (std::uint32_t y = 0; y < height; ++y) {
            RowSum sum;
            for (std::uint32_t x = 0; x < kTileSide; ++x) {
                const glm::vec3 normal = normal_at(x, y);
                for (int axis = 0; axis < 3; ++axis) {
                    sum.normal[axis][x] = normal[axis];
                }
            }
            for (const Patch* patch : chosen_) {
                sum.add(*patch, alpha_ * alpha_);
            }
            for (std::uint32_t x = 0; x < width; ++x) {
                const auto mean = [&](int channel) {
                    return sum.light[channel][x] / sum.weight[x];
                };
                image.row(top + y)[left + x] = {mean(0), mean(1), mean(2), mean(3)};
            }
        }
    }

private:
    void choose_patches(const std::array<glm::vec3, 4>& corners) {
        middle_ = glm::normalize(corners[0] + corners[1] + corners[2] + corners[3]);
        radius_ = 0;
        for (const glm::vec3& corner : corners) {
            radius_ = std::max(radius_, glm::distance(corner, middle_));
        }
        chosen_.clear();
        for (std::size_t face = 0; face < 6; ++face) {
            choose_within(0, 0, face);
        }
    }

    /// Takes a patch whole if the lobe bends little across it, and else looks at its quarters.
    void choose_within(std::size_t depth, std::size_t column, std::size_t row) {
        const Patch& patch = tree_[depth].patches[row * tree_[depth].side + column];
        const float size = std::sqrt(patch.solid_angle);
        const float gap = glm::distance(patch.middle, middle_) - radius_ - size;
        const bool is_below_horizon = gap > std::numbers::sqrt2_v<float>;
        if (size == 0 || is_below_horizon) {
            return;
        }
        if (depth + 1 == tree_.size() || size <= coarseness_ * std::max(gap, alpha_)) {
            chosen_.push_back(&patch);
            return;
        }
        for (std::size_t quarter = 0; quarter < 4; ++quarter) {
            choose_within(depth + 1, column * 2 + quarter % 2, row * 2 + quarter / 2);
        }
    }

    std::span<const PatchGrid> tree_;
    float alpha_;
    float coarseness_;  ///< A wide lobe needs finer patches, since it ends sharply at the horizon.
    glm::vec3 middle_{0};
    float radius_ = 0;
    std::vector<const Patch*> chosen_;
};

CubeMap filter_mip(std::span<const PatchGrid> tree, std::uint32_t side, float roughness) {
    // A lobe that is narrower than a texel would lose a sun that lies between two of them.
    const float narrowest = 0.8F / static_cast<float>(side);
    TileFilter filter(tree, std::max(roughness * roughness, narrowest));
    CubeMap mip = cube::make_cube(side);
    for (std::size_t face = 0; face < mip.size(); ++face) {
        for (std::uint32_t top = 0; top < side; top += kTileSide) {
            for (std::uint32_t left = 0; left < side; left += kTileSide) {
                filter.fill(cube::axes_of(face), left, top, mip[face]);
            }
        }
    }
    return mip;
}

}  // namespace

std::vector<CubeMap> prefilter_ggx(CubeMap top, std::size_t mip_count) {
    const std::vector<PatchGrid> tree = patch_tree(top);
    std::vector<CubeMap> mips;
    mips.push_back(std::move(top));
    while (mips.size() < mip_count) {
        const float roughness = static_cast<float>(mips.size()) / static_cast<float>(mip_count - 1);
        mips.push_back(filter_mip(tree, std::max(mips.back()[0].width / 2, 1U), roughness));
    }
    return mips;
}

}  // namespace kiln::formats
