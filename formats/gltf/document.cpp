#include "formats/gltf/document.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "formats/bytes/take_until.h"
#include "formats/gltf/container.h"

namespace kiln::formats::gltf {
namespace {

using Json = nlohmann::json;

constexpr int kDeepestJson = 64;

const tinygltf::Value& null_value() {
    static const tinygltf::Value kNull;
    return kNull;
}

int to_index(double number) {
    constexpr double kMost = std::numeric_limits<int>::max();
    return static_cast<int>(std::clamp(number, -1.0, kMost));
}

void check_version(const Json& asset) {
    const Json& stated = asset.at("version");
    const std::string version = stated.is_string() ? stated.get<std::string>() : stated.dump();
    if (!version.starts_with('2')) {
        throw_wrong_version(version);
    }
    if (const std::string least = asset.value("minVersion", "2.0"); least != "2.0") {
        throw_wrong_version(least);
    }
}

/// Prepares JSON for tinygltf, and adds the extensions that it has to `extensions`, which is null
/// within `extras`. Large integers become doubles, since tinygltf would cut them to 32 bits. Null
/// members are removed, since some programs write them for what is absent.
void survey(Json& value, int depth, std::set<std::string>* extensions) {
    if (depth > kDeepestJson) {
        throw FormatError("its JSON is nested more than 64 deep, which is the limit");
    }
    if (value.is_number_integer() &&
        std::abs(value.get<double>()) > std::numeric_limits<int>::max()) {
        value = value.get<double>();
    }
    if (!value.is_structured()) {
        return;
    }
    if (value.is_object()) {
        std::erase_if(value.get_ref<Json::object_t&>(),
                      [](const auto& it) { return it.second.is_null(); });
    }
    for (auto member = value.begin(); member != value.end(); ++member) {
        const std::string_view key = value.is_object() ? member.key() : std::string_view();
        if (key == "extensions" && extensions != nullptr && member->is_object()) {
            for (const auto& extension : member->items()) {
                extensions->insert(extension.key());
            }
        }
        survey(*member, depth + 1, key == "extras" ? nullptr : extensions);
    }
}

int whole_number_in(const Json& object, const char* key, double absent) {
    return to_index(object.value(key, absent));
}

std::vector<Resource> take_resources(Json& root, const char* key) {
    std::vector<Resource> resources;
    for (const Json& it : root[key]) {
        resources.push_back(
            {.name = it.value("name", ""),
             .uri = it.value("uri", ""),
             .view = whole_number_in(it, "bufferView", -1),
             .size = static_cast<std::size_t>(std::max(whole_number_in(it, "byteLength", 0), 0))});
    }
    root.erase(key);
    return resources;
}

int add_blank_view(Json& root) {
    const auto index = static_cast<int>(root["bufferViews"].size());
    root["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 0}});
    for (Json& accessor : root["accessors"]) {
        accessor.emplace("bufferView", index);
    }
    return index;
}

/// tinygltf leaves out a primitive or a channel that it cannot read, and says so only among its
/// errors. Those also hold these two, which are valid glTF.
bool is_false_alarm(std::string_view error) {
    return error.find("'inverseBindMatrices'") != std::string_view::npos ||
           error.find("'node' property is missing") != std::string_view::npos ||
           error.find("`node` field is missing") != std::string_view::npos;
}

void load_model(const std::string& json, tinygltf::Model& model) {
    std::string errors;
    std::string warnings;
    const bool is_loaded = tinygltf::TinyGLTF().LoadASCIIFromString(
        &model, &errors, &warnings, json.data(), static_cast<unsigned>(json.size()), "");
    for (std::string_view rest = errors; !rest.empty();) {
        if (const std::string_view error = take_until(rest, '\n'); !is_false_alarm(error)) {
            throw_damaged(std::string(error.substr(0, error.find_last_not_of('.') + 1)));
        }
    }
    if (!is_loaded) {
        throw_damaged("its JSON is not as glTF has it");
    }
}

}  // namespace

Document parse_document(std::string_view json) {
    Document document;
    std::string rest;
    try {
        Json root = Json::parse(json);
        check_version(root.at("asset"));
        survey(root, 0, &document.extensions);
        document.buffers = take_resources(root, "buffers");
        document.images = take_resources(root, "images");
        document.blank_view = add_blank_view(root);
        rest = root.dump();
    } catch (const Json::parse_error& error) {
        // The error's position counts from 1, and the wrong byte may itself end the line.
        const std::string_view before = json.substr(0, error.byte - 1);
        throw_damaged("it is not valid JSON",
                      static_cast<int>(std::ranges::count(before, '\n')) + 1);
    } catch (const Json::exception&) {
        throw_damaged("its JSON is not as glTF has it");
    }
    load_model(rest, document.model);
    document.extensions.insert(document.model.extensionsUsed.begin(),
                               document.model.extensionsUsed.end());
    return document;
}

const tinygltf::Value& extension_in(const tinygltf::ExtensionMap& extensions,
                                    const std::string& name) {
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : null_value();
}

const tinygltf::Value& member_of(const tinygltf::Value& object, const std::string& key) {
    return object.IsObject() ? object.Get(key) : null_value();
}

double number_in(const tinygltf::Value& object, const std::string& key, double absent) {
    const tinygltf::Value& member = member_of(object, key);
    return member.IsNumber() ? member.GetNumberAsDouble() : absent;
}

int index_in(const tinygltf::Value& object, const std::string& key, int absent) {
    return to_index(number_in(object, key, absent));
}

int light_of(const tinygltf::Node& node) {
    return index_in(extension_in(node.extensions, "KHR_lights_punctual"), "light");
}

const tinygltf::Value& instance_attributes_of(const tinygltf::Node& node) {
    return member_of(extension_in(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
}

std::vector<double> numbers_of(const tinygltf::Value& array) {
    std::vector<double> numbers;
    for (const tinygltf::Value& item : array.Get<tinygltf::Value::Array>()) {
        if (!item.IsNumber()) {
            return {};
        }
        numbers.push_back(item.GetNumberAsDouble());
    }
    return numbers;
}

Vec4 floats_of(const std::vector<double>& numbers, std::size_t count, const Vec4& absent) {
    if (!numbers.empty() && numbers.size() != count) {
        throw_damaged(fmt::format("it has {} numbers where {} belong", numbers.size(), count));
    }
    Vec4 floats = absent;
    std::ranges::transform(numbers, floats.begin(),
                           [](double it) { return static_cast<float>(it); });
    return floats;
}

}  // namespace kiln::formats::gltf
