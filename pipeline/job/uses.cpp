#include "pipeline/job/uses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {

void AssetUses::learn_from(const StepResult& result) {
    for (const Reference& reference : result.details.references) {
        if (!reference.use.empty()) {
            uses_[{reference.kind, reference.name}].insert(reference.use);
        }
    }
}

std::string AssetUses::of(const ConverterSpec& converter, const std::string& path) const {
    if (!converter.used_kind || uses_.empty()) {
        return "";
    }
    const auto found = uses_.find({*converter.used_kind, asset_name(path)});
    const std::string uses =
        found != uses_.end() ? fmt::to_string(fmt::join(found->second, "\t")) : "";
    return uses == converter.plain_use ? "" : uses;
}

}  // namespace kiln::pipeline
