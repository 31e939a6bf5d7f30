#pragma once

#include "drawing/daylight.h"
#include "drawing/textures.h"
#include "kiln/clip.h"
#include "kiln/skinning.h"

namespace demo {

/// A clip at some time, and how much of the pose is its.
struct Motion {
    kiln::Clip clip;
    float seconds = 0;
    float weight = 1;
};

/// Poses a scene on the CPU, and draws any number of copies of it. A scene past these limits is not
/// drawn.
class Models {
public:
    static constexpr std::size_t kMostNodes = 1024;
    static constexpr std::size_t kMostVertices = 1 << 16;
    static constexpr std::size_t kMostCopies = 1024;

    explicit Models(const Textures& textures);

    /// Poses the scene. The motions loop, and each is blended over those before it.
    void pose(const kiln::Scene& scene, std::span<const Motion> motions = {});

    /// Draws the last pose once for each matrix.
    void draw(std::span<const Mat4> copies, const Daylight& daylight);

    /// Returns the bounding box of the last pose.
    kiln::Bounds bounds();

private:
    std::span<const kiln::Vertex> deform(const kiln::Instance& instance);
    void draw_mesh(const kiln::Mesh& mesh, std::size_t copies, Pass pass);

    const Textures& textures_;
    GLuint shadow_program_;
    GLuint program_;
    GLuint array_;
    GLuint vertex_buffer_ = 0;
    GLuint copy_buffer_ = 0;

    kiln::Scene scene_;
    std::array<kiln::Transform, kMostNodes> locals_;
    std::array<Mat4, kMostNodes> worlds_;
    std::array<Mat4, kMostNodes> skinning_;
    std::array<float, kMostNodes> channels_{};
    std::array<kiln::Vertex, kMostVertices> vertices_;
};

/// Returns the matrix that stands a model, which faces Z, on a point. `turn` is in radians.
Mat4 standing_at(Vec3 place, float turn, float scale = 1);

}  // namespace demo
