#include "pipeline/kinds/texture/link/link.h"

#include "pipeline/link/link_view.h"

namespace kiln::pipeline {
namespace {

std::string explain_missing_texture(const LinkView& view, const Reference& reference) {
    if (reference.kind != Kind::kTexture || view.find(Kind::kSprite, reference.name) == nullptr) {
        return "";
    }
    return reference.code == Code::kAssetMissing ? ", only a sprite" : ", and not in an atlas";
}

}  // namespace

void texture_link(LinkRules& rules) { rules.explainers.push_back(explain_missing_texture); }

}  // namespace kiln::pipeline
