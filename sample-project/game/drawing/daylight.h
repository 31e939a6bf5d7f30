#pragma once

#include "drawing/gl.h"
#include "simulation/camera.h"

namespace demo {

/// The haze in the distance, and so what lies behind everything.
inline constexpr Color kHaze{0.62F, 0.72F, 0.74F, 1};

/// What is lit is drawn twice: as the sun sees it, into a shadow map, and then for the eye.
enum class Pass { kShadows, kColors };

class Daylight {
public:
    /// For a fragment shader: `vec3 lit(vec3 color, vec3 position, vec3 normal)`.
    static const char* const kShader;

    Daylight();

    /// Starts the pass that draws the shadow map around the camera.
    void begin_shadows(const Camera& camera);

    /// Starts the pass that draws into the framebuffer `canvas`.
    void begin_colors(GLuint canvas);

    /// Uses a program, and sets its `matrix` and what `kShader` needs.
    void use(GLuint program) const;

    /// Returns the current pass.
    Pass pass() const { return pass_; }

    /// Returns the camera's view and projection matrix.
    const Mat4& eye_matrix() const { return eye_matrix_; }

private:
    GLuint shadows_;
    GLuint framebuffer_ = 0;
    Pass pass_ = Pass::kColors;
    Vec3 eye_;
    Mat4 eye_matrix_;
    Mat4 sun_matrix_;
};

/// For a program that draws shadows alone.
inline constexpr const char* kNoColor = "void main() {}";

}  // namespace demo
