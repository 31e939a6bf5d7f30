#include "formats/assimp/obj/obj_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/assimp/imported_meshes.h"
#include "formats/assimp/missing_normals.h"
#include "formats/assimp/obj/mtl_materials.h"
#include "formats/assimp/obj/outline.h"
#include "formats/assimp/phong.h"
#include "formats/assimp/words.h"

namespace kiln::formats {
namespace {

/// Finds and reads the MTL files of an OBJ file.
class MtlLibraries {
public:
    MtlLibraries(const std::string& path, const SideFileReader& read_side_file)
        : path_(path),
          folder_(path.substr(0, path.rfind('/') + 1)),
          read_side_file_(read_side_file) {}

    /// The line is one path that may have spaces, or else several. A file that was renamed with its
    /// OBJ file is found too.
    void add(std::string_view line, std::vector<std::string>& omissions) {
        if (line.empty() || find(line)) {
            return;
        }
        std::vector<std::string_view> missing;
        std::size_t words = 0;
        for (std::string_view rest = line; !rest.empty(); ++words) {
            if (const std::string_view word = take_word(rest); !find(word)) {
                missing.push_back(word);
            }
        }
        if (missing.size() == words) {
            missing.assign(read(path_.substr(0, path_.rfind('.')) + ".mtl") ? 0 : 1, line);
        }
        for (const std::string_view name : missing) {
            omissions.push_back(fmt::format(
                "the scene names {}{}, which is not in the project; put it there", folder_, name));
            has_all_libraries_ = false;
        }
    }

    SceneMaterial material(const std::string& name, bool has_vertex_colors,
                           std::vector<std::string>& omissions) const {
        if (const auto entry = entries_.find(name); entry != entries_.end()) {
            return obj::to_material(entry->second, omissions);
        }
        SceneMaterial plain = default_material(has_vertex_colors);
        // Programs write these names for faces that have no material.
        const bool is_none =
            name.empty() || name == "None" || name == "(null)" || lowercase(name) == "default";
        if (!is_none && has_all_libraries_ && !entries_.empty()) {
            omissions.push_back(fmt::format(
                "the material \"{}\" is in none of the scene's .mtl files; export it again", name));
        }
        plain.name = name.empty() ? plain.name : name;
        return plain;
    }

private:
    /// A path from the artist's own machine stands for the file beside the scene.
    bool find(std::string_view name) {
        name = name.size() > 1 && name.starts_with('"') && name.ends_with('"')
                   ? name.substr(1, name.size() - 2)
                   : name;
        return read(folder_ + std::string(name)) ||
               read(folder_ + std::string(name.substr(name.find_last_of("/\\") + 1)));
    }

    bool read(const std::string& path) {
        const auto [is_there, is_new] = tried_.try_emplace(path);
        if (const std::optional<Buffer> file = is_new ? read_side_file_(path) : std::nullopt) {
            obj::read_mtl(path, *file, entries_);
            is_there->second = true;
        }
        return is_there->second;
    }

    std::string path_;
    std::string folder_;
    const SideFileReader& read_side_file_;
    std::map<std::string, bool> tried_;
    std::map<std::string, obj::MtlEntry> entries_;
    bool has_all_libraries_ = true;
};

/// Returns all faces on the file's own vertices, so that a smoothing group reaches across objects
/// and materials.
SceneMesh read_whole_obj(const obj::Outline& outline) {
    SceneMesh whole = import_mesh(bytes_of(outline.plain_text), "obj", outline.faces.size());
    std::vector<Vec3> points(outline.vertex_count);
    for (std::size_t corner = 0; corner < outline.corners.size(); ++corner) {
        points[outline.corners[corner]] = whole.points.at(whole.corners.at(corner));
    }
    whole.points = std::move(points);
    whole.corners = outline.corners;
    const auto group = [&](EdgeSide side) { return outline.faces[side.face].smoothing_group; };
    const bool is_flat = std::ranges::all_of(
        outline.faces, [](const obj::Face& it) { return it.smoothing_group == 0; });
    fill_missing_normals(
        whole, is_flat ? EdgeTest() : [&](EdgeSide a, EdgeSide b) {
            return group(a) != 0 && group(a) == group(b);
        });
    return whole;
}

/// Returns a mesh for each object, which may be empty.
std::vector<SceneMesh> split_into_objects(const SceneMesh& whole, const obj::Outline& outline) {
    struct Placed {
        std::uint32_t object = kNoIndex;
        std::uint32_t point = 0;
    };
    std::vector<SceneMesh> meshes(outline.objects.size());
    for (const obj::Face& face : outline.faces) {
        meshes[face.object].color_sets.resize(outline.colors.empty() ? 0 : 1);
        meshes[face.object].uv_sets.resize(face.has_uvs ? 1 : meshes[face.object].uv_sets.size());
    }
    std::vector<Placed> placed(whole.points.size());
    std::size_t corner = 0;
    for (std::size_t index = 0; index < outline.faces.size(); ++index) {
        const obj::Face& face = outline.faces[index];
        SceneMesh& mesh = meshes[face.object];
        mesh.face_sizes.push_back(whole.face_sizes[index]);
        mesh.materials.push_back(face.material);
        for (const std::size_t end = corner + whole.face_sizes[index]; corner < end; ++corner) {
            const std::uint32_t vertex = whole.corners[corner];
            if (placed[vertex].object != face.object) {
                placed[vertex] = {face.object, static_cast<std::uint32_t>(mesh.points.size())};
                mesh.points.push_back(whole.points[vertex]);
            }
            mesh.corners.push_back(placed[vertex].point);
            mesh.normals.push_back(whole.normals[corner]);
            for (std::vector<Vec2>& uvs : mesh.uv_sets) {
                uvs.push_back(whole.uv_sets.at(0)[corner]);
            }
            for (std::vector<Color>& colors : mesh.color_sets) {
                colors.push_back(outline.colors[vertex]);
            }
        }
    }
    return meshes;
}

}  // namespace

Scene read_obj(const std::string& path, Bytes file, const SideFileReader& read_side_file) {
    const obj::Outline outline = obj::read_outline(file);
    Scene scene{.omissions = outline.omissions};
    MtlLibraries libraries(path, read_side_file);
    for (const std::string& line : outline.libraries) {
        libraries.add(line, scene.omissions);
    }
    for (const std::string& name : outline.materials) {
        scene.materials.push_back(
            libraries.material(name, !outline.colors.empty(), scene.omissions));
    }
    std::vector<SceneMesh> meshes =
        split_into_objects(outline.faces.empty() ? SceneMesh() : read_whole_obj(outline), outline);
    for (std::size_t at = 0; at < meshes.size(); ++at) {
        add_root_node(outline.objects[at], std::move(meshes[at]), scene);
    }
    if (scene.nodes.empty() && outline.vertex_count > 0) {
        add_root_node(path.substr(path.rfind('/') + 1), {}, scene);
    }
    return scene;
}

}  // namespace kiln::formats
