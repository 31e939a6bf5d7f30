#include "formats/assimp/assimp_reader.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <map>

#include "formats/assimp/hierarchy.h"
#include "formats/assimp/materials.h"
#include "formats/assimp/meshes.h"
#include "formats/assimp/takes.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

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

private:
    std::optional<Bytes> find(const std::string& path) const {
        if (path == path_) {
            return file_;
        }
        const auto [place, is_new] = side_files_.try_emplace(path);
        std::optional<Buffer>& content = place->second;
        if (is_new) {
            content = read_side_file_(path);
        }
        return content ? std::optional<Bytes>(*content) : std::nullopt;
    }

    std::string path_;
    Bytes file_;
    const SideFileReader& read_side_file_;
    mutable std::map<std::string, std::optional<Buffer>> side_files_;
};

const aiScene& import(Assimp::Importer& importer, const std::string& path) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const aiScene* imported = importer.ReadFile(path, aiProcess_Triangulate | aiProcess_GenNormals);
    if (imported == nullptr || imported->mRootNode == nullptr) {
        throw FormatError(std::string("the scene cannot be read (") + importer.GetErrorString() +
                          "); export it again");
    }
    return *imported;
}

}  // namespace

Scene read_with_assimp(const std::string& path, Bytes file, const SideFileReader& read_side_file) {
    Assimp::Importer importer;
    importer.SetIOHandler(new CallerFiles(path, file, read_side_file));  // The importer owns it.
    const aiScene& imported = import(importer, path);

    Scene scene;
    const Hierarchy hierarchy(imported, scene);
    read_meshes(imported, hierarchy, scene);
    read_materials(imported, scene);
    read_takes(imported, hierarchy, scene);
    return scene;
}

}  // namespace kiln::formats
