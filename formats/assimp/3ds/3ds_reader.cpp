#include "formats/assimp/3ds/3ds_reader.h"

#include <algorithm>
#include <list>
#include <map>

#include "formats/assimp/3ds/cameras_and_lights.h"
#include "formats/assimp/3ds/keyframer.h"
#include "formats/assimp/3ds/meshes.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

using studio::Chunks;
using studio::KeyframerNode;
using studio::Tag;
using studio::Values;

/// A mesh, a camera or a light.
struct StudioObject {
    std::string name;
    Tag tag{};
    Bytes content;
    bool is_hidden = false;
    bool is_placed = false;
};

Space studio_space(const Chunks& data) {
    const double scale = data.real(Tag::kMasterScale, 1);
    return Space(glm::dmat4(z_up_to_y_up() / (scale != 0 ? scale : 1)));
}

Tag object_tag(Tag node) {
    switch (node) {
        case Tag::kObjectNode: return Tag::kTriangles;
        case Tag::kCameraNode: return Tag::kCamera;
        case Tag::kLightNode:
        case Tag::kSpotlightNode: return Tag::kLight;
        default: return node;
    }
}

class StudioReader {
public:
    explicit StudioReader(const Chunks& main)
        : data_(main[Tag::kMeshData]),
          space_(studio_space(data_)),
          nodes_(studio::read_keyframer(main[Tag::kKeyframer])) {}

    Scene read() {
        // The numbered chunks are versions, the editor's views, the renderer's shadows and ambient
        // light, a plain background, and the settings of a background or a fog that another chunk
        // would have to turn on.
        data_.omit_others({Tag::kMasterScale, Tag::kMaterial, Tag::kNamedObject},
                          {0x0001, 0x3d3e, 0x3000, 0x7000, 0x7001, 0x1400, 0x1410, 0x1420,
                           0x1430, 0x1440, 0x1450, 0x1460, 0x1470, 0x1500, 0x2100, 0x1100,
                           0x1200, 0x1201, 0x1300, 0x1301, 0x2200, 0x2300, 0x2302, 0x8000},
                          "the scene", scene_.omissions);
        for (const auto& [tag, content] : data_.all()) {
            if (tag == Tag::kNamedObject) {
                read_object(Values(content));
            }
        }
        std::ranges::for_each(nodes_, std::bind_front(&StudioReader::add_node, this));
        for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
            // Names are cut short, so several objects may have one. They go to its nodes in order.
            std::list<std::size_t>& namesakes =
                by_name_[{object_tag(nodes_[index].tag), nodes_[index].object}];
            if (!namesakes.empty()) {
                place(objects_[namesakes.front()], index, nodes_[index].pivot);
            }
            if (namesakes.size() > 1) {
                namesakes.pop_front();
            }
        }
        for (StudioObject& object : objects_) {
            if (!object.is_placed) {
                place_alone(object);
            }
        }
        studio::add_meshes(meshes_, data_, space_, scene_);
        studio::read_take(std::move(nodes_), space_, scene_);
        return std::move(scene_);
    }

private:
    void read_object(Values values) {
        const std::string name = values.text();
        const Chunks chunks(values);
        for (const Tag tag : {Tag::kTriangles, Tag::kCamera, Tag::kLight}) {
            if (chunks.has(tag)) {
                by_name_[{tag, name}].push_back(objects_.size());
                objects_.push_back({name, tag, chunks[tag], chunks.has(Tag::kHidden)});
            }
        }
        // The numbered chunks say how the editor shows the object, and steer the renderer's
        // shadows.
        chunks.omit_others({Tag::kTriangles, Tag::kCamera, Tag::kLight, Tag::kHidden},
                           {0x4011, 0x4012, 0x4014, 0x4016, 0x4017, 0x8000}, "\"" + name + "\"",
                           scene_.omissions);
    }

    void add_node(const KeyframerNode& node) {
        const ExactTransform local = node.local_at(0);
        targets_.emplace(std::pair(node.tag, node.object), worlds_.size());
        worlds_.push_back(node.parent == kNoIndex ? local.matrix()
                                                  : worlds_[node.parent] * local.matrix());
        scene_.nodes.push_back({.name = node.name,
                                .parent = node.parent,
                                .local = space_.transform(local),
                                .is_hidden = !is_shown(node, 0)});
    }

    /// An object that the keyframer lacks stays where its own chunk puts it.
    void place_alone(StudioObject& object) {
        const ExactTransform local{object.tag == Tag::kTriangles ? glm::dvec3(0)
                                                                 : Values(object.content).vector()};
        worlds_.push_back(local.matrix());
        scene_.nodes.push_back({.name = object.name, .local = space_.transform(local)});
        place(object, static_cast<std::uint32_t>(worlds_.size() - 1), std::nullopt);
    }

    void place(StudioObject& object, std::uint32_t node, const std::optional<glm::dvec3>& pivot) {
        object.is_placed = true;
        scene_.nodes[node].is_hidden = scene_.nodes[node].is_hidden || object.is_hidden;
        const auto target = targets_.find(
            {object.tag == Tag::kCamera ? Tag::kTargetNode : Tag::kLightTargetNode, object.name});
        const studio::Mount mount{node, target != targets_.end() ? target->second : kNoIndex,
                                  worlds_[node]};
        if (object.tag == Tag::kCamera) {
            read_camera(object.content, mount, space_, scene_);
        } else if (object.tag == Tag::kLight) {
            read_light(object.content, mount, space_, scene_);
        } else {
            meshes_.push_back({object.content, object.name, node, worlds_[node], pivot});
        }
    }

    using Key = std::pair<Tag, std::string>;

    Chunks data_;
    Space space_;
    std::vector<KeyframerNode> nodes_;
    std::vector<StudioObject> objects_;
    std::map<Key, std::list<std::size_t>> by_name_;
    std::map<Key, std::uint32_t> targets_;
    std::vector<glm::dmat4> worlds_;
    std::vector<studio::PlacedMesh> meshes_;
    Scene scene_;
};

}  // namespace

Scene read_3ds(Bytes file) {
    Values values(file);
    if (values.remaining() < 2 || static_cast<Tag>(values.word()) != Tag::kMain) {
        throw FormatError("the file is not a 3DS scene; export it again");
    }
    // Its size counts its own tag and size. Whatever follows it is padding.
    const std::size_t size = std::max<std::size_t>(values.little_endian(4), 6) - 6;
    return StudioReader(Chunks(values.take(size))).read();
}

}  // namespace kiln::formats
