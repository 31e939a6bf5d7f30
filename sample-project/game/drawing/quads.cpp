#include "drawing/quads.h"

#include "kiln_assets.h"
#include "simulation/input.h"

namespace demo {
namespace {

/// The vertex buffer is a ring, so that filling it need not wait for what the GPU is still drawing.
constexpr std::size_t kBatchesInBuffer = 4;

constexpr const char* kQuadVertexShader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 corner_color;
uniform mat4 matrix;
out vec2 uv;
out vec4 color;

void main() {
    gl_Position = matrix * vec4(position, 1);
    uv = corner_uv;
    color = corner_color;
})";

constexpr const char* kQuadFragmentShader = R"(
uniform sampler2D image;
uniform float cutoff;
in vec2 uv;
in vec4 color;
out vec4 pixel;

void main() {
    pixel = texture(image, uv) * color;
    if (pixel.a < cutoff) discard;
})";

/// The edge is one pixel of the screen wide, however large the glyph is drawn.
constexpr const char* kFieldFragmentShader = R"(
uniform sampler2D image;
uniform float spread;
uniform float grown;
uniform float blur;
in vec2 uv;
in vec4 color;
out vec4 pixel;

void main() {
    float inside = (texture(image, uv).a * 255.0 - 128.0) / 128.0 * spread + grown;
    float one_pixel = length(dFdx(uv) * vec2(textureSize(image, 0)));
    float width = min(max(one_pixel, blur), 2.0 * (spread - grown));
    pixel = vec4(color.rgb, color.a * clamp(inside / width + 0.5, 0.0, 1.0));
})";

Corners corners_of(const Rect& rect, float depth) {
    return {{{rect.least.x, rect.least.y, depth},
             {rect.most.x, rect.least.y, depth},
             {rect.most.x, rect.most.y, depth},
             {rect.least.x, rect.most.y, depth}}};
}

}  // namespace

Quads::Quads(const Textures& textures)
    : textures_(textures),
      program_(make_program({kQuadVertexShader}, {kQuadFragmentShader})),
      field_program_(make_program({kQuadVertexShader}, {kFieldFragmentShader})),
      array_(make_vertex_array()),
      buffer_(make_buffer(GL_ARRAY_BUFFER, kBatchesInBuffer * kMostVertices * sizeof(Vertex))) {
    add_attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position));
    add_attribute(1, 2, sizeof(Vertex), offsetof(Vertex, uv));
    add_attribute(2, 4, sizeof(Vertex), offsetof(Vertex, color));
}

void Quads::begin(const Mat4& matrix, bool hidden_by_depth, float cutoff) const {
    glUseProgram(field_program_);
    set_uniform(field_program_, "matrix", matrix);
    glUseProgram(program_);
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    set_uniform(program_, "matrix", matrix);
    set_uniform(program_, "cutoff", cutoff);
    set_enabled(GL_DEPTH_TEST, hidden_by_depth);
    glDepthMask(cutoff > 0 ? GL_TRUE : GL_FALSE);
    glEnable(GL_BLEND);
}

void Quads::begin_on_screen(bool hidden_by_depth, float cutoff) const {
    begin(to_matrix(kiln::Transform{{-1, 1, 0}, {}, {2 / kScreen.x, -2 / kScreen.y, 1}}),
          hidden_by_depth, cutoff);
}

void Quads::end() {
    flush();
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
}

void Quads::flush() {
    if (first_free_ + vertices_.size() > kBatchesInBuffer * kMostVertices) {
        first_free_ = 0;
    }
    glUseProgram(edge_.spread > 0 ? field_program_ : program_);
    if (edge_.spread > 0) {
        set_uniform(field_program_, "spread", edge_.spread);
        set_uniform(field_program_, "grown", edge_.grown);
        set_uniform(field_program_, "blur", edge_.blur);
    }
    bind_texture(0, texture_);
    fill_buffer<Vertex>(GL_ARRAY_BUFFER, first_free_, vertices_);
    glDrawArrays(GL_TRIANGLES, static_cast<GLint>(first_free_),
                 static_cast<GLsizei>(vertices_.size()));
    first_free_ += vertices_.size();
    vertices_.clear();
}

void Quads::use(GLuint texture, FieldEdge edge) {
    if (texture != texture_ || edge != edge_ || vertices_.full()) {
        flush();
        texture_ = texture;
        edge_ = edge;
    }
}

void Quads::add(GLuint texture, const Corners& corners, const Rect& uv, const Color& color) {
    use(texture, {});
    add_corners(corners, uv, color);
}

void Quads::add_field(GLuint texture, const Rect& rect, const Rect& uv, const Color& color,
                      FieldEdge edge) {
    use(texture, edge);
    add_corners(corners_of(rect, 0), uv, color);
}

void Quads::add_corners(const Corners& corners, const Rect& uv, const Color& color) {
    const Corners uvs = corners_of(uv, 0);
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        vertices_.add({corners[corner], {uvs[corner].x, uvs[corner].y}, color});
    }
}

void Quads::add(GLuint texture, const Rect& rect, const Rect& uv, const Color& color, float depth) {
    add(texture, corners_of(rect, depth), uv, color);
}

void Quads::add(const kiln::SpriteFrame& frame, Vec3 place, Vec3 right, Vec3 down,
                const Color& color) {
    right = right * (frame.flips_x != 0 ? -1 : 1);
    down = down * (frame.flips_y != 0 ? -1 : 1);
    Corners corners = corners_of({frame.offset, frame.offset + frame.size}, 0);
    for (Vec3& corner : corners) {
        corner = place + right * corner.x + down * corner.y;
    }
    add(textures_[frame.texture], corners, {frame.least_uv, frame.most_uv}, color);
}

void Quads::fill(const Corners& corners, const Color& color) {
    add(textures_[assets::texture::kUiWhite], corners, kWholeTexture, color);
}

void Quads::fill(const Rect& rect, const Color& color) { fill(corners_of(rect, 0), color); }

void Quads::outline(const Rect& rect, float width, const Color& color) {
    const Rect outer = rect.grown(width);
    fill(Rect{outer.least, {outer.most.x, rect.least.y}}, color);
    fill(Rect{{outer.least.x, rect.most.y}, outer.most}, color);
    fill(Rect{{outer.least.x, rect.least.y}, {rect.least.x, rect.most.y}}, color);
    fill(Rect{{rect.most.x, rect.least.y}, {outer.most.x, rect.most.y}}, color);
}

void Quads::line(Vec2 from, Vec2 to, float width, const Color& color) {
    const Vec2 side = to_the_right(normalized(to - from)) * (width / 2);
    const auto corner = [](Vec2 it) { return Vec3{it.x, it.y, 0}; };
    fill(Corners{corner(from - side), corner(to - side), corner(to + side), corner(from + side)},
         color);
}

}  // namespace demo
