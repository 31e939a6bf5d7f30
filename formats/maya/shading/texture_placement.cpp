#include <algorithm>

#include "formats/maya/modeling/scene_mesh.h"
#include "formats/maya/shading/textures.h"
#include "formats/shader/uv_transform.h"

namespace kiln::formats::maya {
namespace {

TextureWrap wrap_of(bool wraps, bool mirrors) {
    if (mirrors) {
        return TextureWrap::kMirror;
    }
    return wraps ? TextureWrap::kRepeat : TextureWrap::kClamp;
}

}  // namespace

/// Maya first places a frame on the surface, and then the image in the frame.
void ShadingInputs::read_placement(const Node& placement, SceneTexture& texture) {
    report_unknown_settings(placement);
    const auto pair = [&](std::string_view name) { return glm::dvec2(setting(placement, name)); };
    const auto is_on = [&](std::string_view name) { return setting(placement, name).x != 0; };
    const glm::dvec2 center(0.5);
    const glm::dmat3 frame = uv_scale(1.0 / pair("coverage")) * uv_shift(-pair("translateFrame")) *
                             uv_turn(pair("rotateFrame").x, center);
    const glm::dmat3 image =
        uv_turn(pair("rotateUV").x, center) * uv_shift(pair("offset")) * uv_scale(pair("repeat"));
    if (!place_texture(texture, image * frame)) {
        omit(placement, "rotateFrame", kMoveUvs);
    }
    texture.sampler.wrap_u = wrap_of(is_on("wrapU"), is_on("mirrorU"));
    texture.sampler.wrap_v = wrap_of(is_on("wrapV"), is_on("mirrorV"));

    if (pair("coverage").x < 1 || pair("coverage").y < 1) {
        omit(placement, "coverage", kMoveUvs);
    }
    if (pair("noise") != glm::dvec2(0) || is_on("stagger")) {
        omit(placement, is_on("stagger") ? "stagger" : "noiseUV", kPaintIt);
    }
    // Maya mirrors the tiles before it turns them, and a GPU does so after.
    if (is_on("rotateUV") && (is_on("mirrorU") || is_on("mirrorV"))) {
        omit(placement, is_on("mirrorU") ? "mirrorU" : "mirrorV", "use rotateFrame for rotateUV");
    }

    const Node* chooser = source_of(&placement, "uvCoord");
    const Plug* named = chooser != nullptr ? chooser->any_input("uvSets") : nullptr;
    const std::vector<int> sets = used_uv_sets(geometry_.poly);
    const auto set =
        named != nullptr ? std::ranges::find(sets, named->attribute.indices[0]) : sets.end();
    texture.mapping.set = set != sets.end() ? static_cast<std::uint32_t>(set - sets.begin()) : 0;
}

}  // namespace kiln::formats::maya
