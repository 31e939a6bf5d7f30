#pragma once

#include "drawing/materials.h"
#include "kiln/clip.h"
#include "kiln/skinning.h"

namespace demo {

/// A clip at some time, and its weight in the pose.
struct Motion {
    kiln::Clip clip;
    float seconds = 0;
    float weight = 1;
};

/// Poses a scene on the CPU, and draws any number of copies of it. A scene past these limits is not
/// drawn.
class Models {
public:
    static constexpr std::size_t kMostNodes = 1 << 13;
    static constexpr std::size_t kMostVertices = 1 << 19;
    static constexpr std::size_t kMostCopies = 1024;

    Models();

    /// Poses the scene. The motions loop, and each is blended over those before it.
    void pose(const kiln::Scene& scene, std::span<const Motion> motions = {});

    /// Draws the last pose once for each matrix. The parts that blend come last, the farthest
    /// first.
    void draw(std::span<const Mat4> copies, const Textures& textures, const Daylight& daylight);

    /// Returns the bounding box of the last pose.
    kiln::Bounds bounds();

private:
    /// What one call of `draw` draws with.
    struct Batch {
        std::size_t copies = 0;
        const Textures& textures;
        const Daylight& daylight;
    };

    /// An instance that has parts which blend.
    struct Blending {
        const kiln::Instance* instance = nullptr;
        float distance = 0;
    };

    std::span<const kiln::Vertex> deform(const kiln::Instance& instance);
    bool blends(const kiln::MeshPart& part) const;
    void draw_parts(const kiln::Instance& instance, bool those_that_blend, const Batch& batch);

    Materials materials_;
    GLuint array_;
    GLuint vertex_buffer_ = 0;
    GLuint copy_buffer_ = 0;

    kiln::Scene scene_;
    std::array<kiln::Transform, kMostNodes> locals_;
    std::array<Mat4, kMostNodes> worlds_;
    std::array<Mat4, kMostNodes> skinning_;
    std::array<float, kMostNodes> channels_{};
    std::array<kiln::Vertex, kMostVertices> vertices_;
    FixedList<Blending, kMostNodes> blending_;
};

/// Returns the matrix that stands a model, which faces Z, on a point. `turn` is in radians.
Mat4 standing_at(Vec3 place, float turn, float scale = 1);

}  // namespace demo
