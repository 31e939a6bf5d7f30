#include "pipeline/job/companions.h"

#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {

bool Companions::take(const ConverterSpec& converter, const Input& source) {
    const std::string owner = companion_of(source.path, converter.companion_mark);
    if (!owner.empty()) {
        by_owner_.emplace(owner, source);
    }
    return !owner.empty();
}

void Companions::hand_to(const std::string& path, std::vector<Input>& inputs) {
    if (by_owner_.empty()) {
        return;
    }
    const auto [first, end] = by_owner_.equal_range(asset_name(path));
    for (auto companion = first; companion != end; ++companion) {
        inputs.push_back(companion->second);
    }
    by_owner_.erase(first, end);
}

std::vector<Diagnostic> Companions::strays() const {
    std::vector<Diagnostic> faults;
    for (const auto& [owner, source] : by_owner_) {
        faults.push_back({Code::kFileUnused,
                          "by its name this is a part of \"" + owner +
                              "\", which is not there; rename or delete it",
                          source.path});
    }
    return faults;
}

}  // namespace kiln::pipeline
