#include "drawing/cave.h"

#include "simulation/input.h"

namespace demo {
namespace {

constexpr Color kTorch{1.6F, 1.15F, 0.7F, 0.6F};  ///< The alpha is how fast the light fades.
constexpr Color kGloom{0.01F, 0.018F, 0.05F, 1};

/// One triangle over the whole screen.
constexpr const char* kCaveVertexShader = R"(
out vec2 screen;

void main() {
    screen = vec2(gl_VertexID % 2, gl_VertexID / 2) * 4 - 1;
    gl_Position = vec4(screen, 0.9999, 1);
})";

constexpr const char* kCaveFragmentShader = R"(
uniform sampler2D floor_image, ceiling_image;
uniform vec4 eye;   // Its place and its heading.
uniform vec4 lens;  // The slopes of the screen's edges, the eye's height, and its brightness.
uniform vec4 torch, gloom;
in vec2 screen;
out vec4 pixel;

void main() {
    vec2 slope = screen * lens.xy;
    float depth = (slope.y < 0 ? lens.z : 1 - lens.z) / abs(slope.y);
    vec2 away = (eye.zw + vec2(-eye.w, eye.z) * slope.x) * depth;
    vec3 below = texture(floor_image, eye.xy + away).rgb;
    vec3 above = texture(ceiling_image, eye.xy + away).rgb;
    vec3 light = gloom.rgb + torch.rgb * lens.w / (1 + torch.a * dot(away, away));
    pixel = vec4((slope.y < 0 ? below : above) * light, 1);
})";

}  // namespace

Color CaveEye::light_at(float distance) const {
    const float share = brightness / (1 + kTorch[3] * distance * distance);
    return {kGloom[0] + kTorch[0] * share, kGloom[1] + kTorch[1] * share,
            kGloom[2] + kTorch[2] * share, 1};
}

Cave::Cave()
    : program_(make_program({kCaveVertexShader}, {kCaveFragmentShader})),
      array_(make_vertex_array()) {
    set_uniform(program_, "ceiling_image", 1);
    set_uniform(program_, "torch", kTorch);
    set_uniform(program_, "gloom", kGloom);
}

void Cave::draw(const CaveEye& eye, GLuint floor, GLuint ceiling) const {
    const Vec2 slopes = kScreen * (0.5F / CaveEye::kFocalLength);
    glUseProgram(program_);
    set_uniform(program_, "eye", Color{eye.place.x, eye.place.y, eye.heading.x, eye.heading.y});
    set_uniform(program_, "lens", Color{slopes.x, slopes.y, eye.height, eye.brightness});
    bind_texture(0, floor);
    bind_texture(1, ceiling);
    glBindVertexArray(array_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace demo
