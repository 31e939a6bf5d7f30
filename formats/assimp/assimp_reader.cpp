#include "formats/assimp/assimp_reader.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <assimp/scene.h>
#include <libxml/uri.h>
#include <libxml/xmlmemory.h>
#include <strings.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <map>
#include <memory>

#include "formats/assimp/hierarchy.h"
#include "formats/assimp/materials.h"
#include "formats/assimp/meshes.h"
#include "formats/assimp/takes.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

/// glTF names its files by URIs, which Assimp does not decode.
bool uses_uris(const std::string& path) {
    const char* extension = path.c_str() + path.rfind('.') + 1;
    return strcasecmp(extension, "gltf") == 0 || strcasecmp(extension, "glb") == 0;
}

std::string decode_uri(const std::string& uri) {
    const std::unique_ptr<char, void (*)(void*)> decoded(
        xmlURIUnescapeString(uri.c_str(), 0, nullptr), xmlFree);
    return decoded ? decoded.get() : uri;
}

/// Serves Assimp from memory, so that the caller sees every file that it asks for.
class CallerFiles : public Assimp::IOSystem {
public:
    CallerFiles(std::string path, Bytes file, const SideFileReader& read_side_file)
        : path_(std::move(path)), file_(file), read_side_file_(read_side_file) {}

    bool Exists(const char* path) const override { return find(path).has_value(); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        const std::optional<Bytes> bytes = find(path);
        if (!bytes) {
            return nullptr;
        }
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()),
                                          bytes->size());
    }

    /// Assimp swallows exceptions, and a fault of the machine would pass for one of the scene.
    void rethrow_failure() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

    /// Empty if there is none. Assimp also tries other spellings of a name, and other names.
    std::string first_missing() const {
        const auto is_there = [&](const auto& file) {
            return file.second && file_name(file.first) == file_name(first_missing_);
        };
        return std::ranges::any_of(side_files_, is_there) ? "" : first_missing_;
    }

private:
    static std::string file_name(const std::string& path) {
        return path.substr(path.find_last_of("/\\") + 1);
    }

    std::optional<Bytes> find(const std::string& path) const {
        if (path == path_) {
            return file_;
        }
        const auto [place, is_new] = side_files_.try_emplace(path);
        std::optional<Buffer>& content = place->second;
        if (is_new) {
            try {
                content = read_side_file_(uses_uris(path_) ? decode_uri(path) : path);
            } catch (const std::exception&) {
                failure_ = failure_ ? failure_ : std::current_exception();
            }
            first_missing_ = first_missing_.empty() && !content ? path : first_missing_;
        }
        return content ? std::optional<Bytes>(*content) : std::nullopt;
    }

    std::string path_;
    Bytes file_;
    const SideFileReader& read_side_file_;
    mutable std::map<std::string, std::optional<Buffer>> side_files_;
    mutable std::string first_missing_;
    mutable std::exception_ptr failure_;
};

const aiScene& import(Assimp::Importer& importer, const std::string& path,
                      const CallerFiles& files) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const aiScene* imported = importer.ReadFile(path, 0);
    files.rethrow_failure();
    if (imported == nullptr || imported->mRootNode == nullptr) {
        if (std::string_view(importer.GetErrorString()).find("bad_alloc") !=
            std::string_view::npos) {
            throw std::bad_alloc();
        }
        if (const std::string missing = files.first_missing(); !missing.empty()) {
            throw FormatError("the scene needs " + missing +
                              ", which is not in the project; put it there");
        }
        throw FormatError(std::string("the scene cannot be read (") + importer.GetErrorString() +
                          "); export it again");
    }
    return *imported;
}

}  // namespace

Scene read_with_assimp(const std::string& path, Bytes file, const SideFileReader& read_side_file) {
    Assimp::Importer importer;
    auto* files = new CallerFiles(path, file, read_side_file);
    importer.SetIOHandler(files);  // The importer owns it.
    const aiScene& imported = import(importer, path, *files);

    Scene scene;
    if (const std::string missing = files->first_missing(); !missing.empty()) {
        scene.omissions.push_back("the scene names " + missing +
                                  ", which is not in the project; put it there");
    }
    const Hierarchy hierarchy(imported, scene);
    read_meshes(imported, hierarchy, scene);
    read_materials(imported, scene);
    read_takes(imported, file, hierarchy, scene);
    for (SceneMaterial& material : scene.materials) {
        for (SceneTexture& texture : material.textures) {
            texture.path = uses_uris(path) ? decode_uri(texture.path) : texture.path;
        }
    }
    return scene;
}

}  // namespace kiln::formats
