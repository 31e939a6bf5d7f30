#include "drawing/daylight.h"

#include "kiln_assets.h"

namespace demo {
namespace {

constexpr int kShadowSide = 2048;
constexpr GLuint kShadowUnit = 7;
constexpr GLuint kSkyUnit = 8;
constexpr float kShadowReach = 56;
constexpr Vec3 kToSun{-0.58F, 0.67F, 0.46F};

using Row = std::array<float, 4>;

/// Returns the matrix row that gives a point's distance from `origin` along an axis, times `scale`,
/// plus `shift`.
Row measure_along(Vec3 axis, Vec3 origin, float scale, float shift = 0) {
    return {axis.x * scale, axis.y * scale, axis.z * scale, shift - dot(axis, origin) * scale};
}

Mat4 from_rows(const std::array<Row, 4>& rows) {
    Mat4 matrix;
    for (std::size_t at = 0; at < matrix.values.size(); ++at) {
        matrix.values[at] = rows[at % 4][at / 4];
    }
    return matrix;
}

/// Returns the view and projection matrix, whose far plane is at infinity.
Mat4 matrix_of(const Camera& camera) {
    constexpr float kNear = 0.5F;
    const Vec3 eye = camera.eye();
    return from_rows({measure_along(camera.right(), eye, 2 * Camera::kFocalLength / kScreen.x),
                      measure_along(camera.up(), eye, 2 * Camera::kFocalLength / kScreen.y),
                      measure_along(camera.forward(), eye, 1, -2 * kNear),
                      measure_along(camera.forward(), eye, 1)});
}

/// Returns the shadow map's matrix. It moves by whole texels, or the shadows' edges would crawl.
Mat4 sun_matrix_around(Vec3 center) {
    const Vec3 right = normalized(cross({0, 1, 0}, kToSun));
    const auto across = [&](Vec3 axis) {
        Row row = measure_along(axis, center, 1 / kShadowReach);
        row[3] = std::round(row[3] * kShadowSide / 2) * 2 / kShadowSide;
        return row;
    };
    return from_rows({across(right), across(normalized(cross(kToSun, right))),
                      measure_along(kToSun, center, -0.5F / kShadowReach), Row{0, 0, 0, 1}});
}

}  // namespace

const char* const Daylight::kShader = R"(
uniform sampler2DShadow shadows;
uniform mat4 sun_matrix;
uniform samplerCube sky;
uniform float last_sky_mip;
uniform vec3 harmonics[9], to_sun, eye;
uniform vec4 haze;

float sun_share(vec3 position) {
    vec3 place = (sun_matrix * vec4(position, 1)).xyz * 0.5 + 0.5 - vec3(0, 0, 0.0004);
    return (textureOffset(shadows, place, ivec2(-1, 0)) + textureOffset(shadows, place, ivec2(1, 0)) +
            textureOffset(shadows, place, ivec2(0, -1)) + textureOffset(shadows, place, ivec2(0, 1))) / 4;
}

// The color of a white, matte surface in the sun alone.
vec3 sunlight(vec3 position, vec3 normal) {
    return vec3(1.35, 1.12, 0.78) * max(dot(normal, to_sun), 0) * sun_share(position + normal * 0.1);
}

// The color of that surface under the sky alone.
vec3 skylight(vec3 n) {
    return harmonics[0] + harmonics[1] * n.y + harmonics[2] * n.z + harmonics[3] * n.x +
           harmonics[4] * (n.x * n.y) + harmonics[5] * (n.y * n.z) + harmonics[6] * (3 * n.z * n.z - 1) +
           harmonics[7] * (n.x * n.z) + harmonics[8] * (n.x * n.x - n.y * n.y);
}

vec3 sky_reflection(vec3 direction, float roughness) {
    return textureLod(sky, direction, roughness * last_sky_mip).rgb;
}

vec3 hazed(vec3 color, vec3 position) {
    return mix(color, haze.rgb, smoothstep(34, 125, distance(position, eye)));
})";

Daylight::Daylight() : shadows_(make_texture(GL_LINEAR)) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, kShadowSide, kShadowSide, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, Color{1, 1, 1, 1}.data());
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows_, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void Daylight::load(const kiln::PackSet& packs, const Textures& textures) {
    const kiln::Texture sky = *packs.get(assets::texture::kSkyValley);
    sky_ = textures.find(assets::texture::kSkyValley, kiln::TextureShape::kCube);
    last_sky_mip_ = static_cast<float>(sky.mip_count()) - 1;
    harmonics_ = {};
    std::ranges::copy(sky.harmonics(), harmonics_.begin());
}

void Daylight::begin_shadows(const Camera& camera) {
    pass_ = Pass::kShadows;
    eye_ = camera.eye();
    eye_matrix_ = matrix_of(camera);
    sun_matrix_ = sun_matrix_around(camera.focus + lifted(camera.heading * camera.distance, 0));
    bind_texture(kShadowUnit, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, kShadowSide, kShadowSide);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void Daylight::begin_colors(GLuint canvas, FrameSize size) {
    pass_ = Pass::kColors;
    glBindFramebuffer(GL_FRAMEBUFFER, canvas);
    glViewport(0, 0, size.width, size.height);
    bind_texture(kShadowUnit, shadows_);
    bind_texture(kSkyUnit, sky_, GL_TEXTURE_CUBE_MAP);
}

void Daylight::use(GLuint program) const {
    glUseProgram(program);
    set_uniform(program, "matrix", pass_ == Pass::kShadows ? sun_matrix_ : eye_matrix_);
    set_uniform(program, "sun_matrix", sun_matrix_);
    set_uniform(program, "shadows", static_cast<int>(kShadowUnit));
    set_uniform(program, "sky", static_cast<int>(kSkyUnit));
    set_uniform(program, "last_sky_mip", last_sky_mip_);
    glUniform3fv(glGetUniformLocation(program, "harmonics"), kiln::kHarmonicCount,
                 &harmonics_[0].x);
    set_uniform(program, "to_sun", kToSun);
    set_uniform(program, "eye", eye_);
    set_uniform(program, "haze", kHaze);
}

}  // namespace demo
