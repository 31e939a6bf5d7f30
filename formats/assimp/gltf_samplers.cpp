#include "formats/assimp/gltf_samplers.h"

#include <nlohmann/json.hpp>

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

using nlohmann::json;

std::string_view json_in(std::string_view file) {
    constexpr std::size_t kHeaderSize = 20;
    std::uint32_t size = 0;
    if (!file.starts_with("glTF") || file.size() < kHeaderSize) {
        return file;
    }
    std::memcpy(&size, &file[12], sizeof size);
    return file.substr(kHeaderSize, size);
}

GltfSamplers read_samplers(const json& animation, const json& nodes) {
    GltfSamplers samplers;
    for (const json& channel : animation.at("channels")) {
        const json& target = channel.at("target");
        const std::string joining = animation.at("samplers")
                                        .at(channel.at("sampler").get<std::size_t>())
                                        .value("interpolation", "LINEAR");
        const std::string name = target.contains("node")
                                     ? nodes.at(target["node"].get<std::size_t>()).value("name", "")
                                     : "";
        if (joining == "STEP" && !name.empty()) {
            samplers.stepped.emplace(name, target.at("path"));
        } else if (joining != "LINEAR") {
            samplers.has_others = true;
        }
    }
    return samplers;
}

}  // namespace

std::vector<GltfSamplers> read_gltf_samplers(Bytes file) {
    try {
        json root = json::parse(json_in(text_of(file)));
        std::vector<GltfSamplers> all;
        for (const json& animation : root["animations"]) {
            all.push_back(read_samplers(animation, root["nodes"]));
        }
        return all;
    } catch (const json::exception&) {
        throw_damaged("its animations are not as glTF has them");
    }
}

}  // namespace kiln::formats
