// What the files that read an export share.
#pragma once

#include <cstring>
#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "formats/scene/scene.h"
#include "formats/scene/space.h"

namespace kiln::pipeline::blender {

using Json = nlohmann::json;

/// The export's arrays, and the way from its axes and unit to Kiln's.
struct ExportData {
    Bytes arrays;
    formats::Space space;

    /// Returns the bytes that a record points to. Throws `std::out_of_range`.
    Bytes bytes(const Json& place) const;

    template <class Item>
    std::vector<Item> items(const Json& place) const {
        const Bytes stored = bytes(place);
        std::vector<Item> found(stored.size() / sizeof(Item));
        if (!found.empty()) {
            std::memcpy(static_cast<void*>(found.data()), stored.data(),
                        found.size() * sizeof(Item));
        }
        return found;
    }

    /// Returns an array of points in Kiln's space.
    std::vector<Vec3> points(const Json& place) const;

    /// Converts a world matrix. A bone keeps its own axes, so that Y still runs along it.
    glm::dmat4 world(const Mat4& matrix, bool is_bone) const;
};

std::vector<formats::SceneProperty> read_properties(const Json& owner);

std::vector<formats::SceneMaterial> read_materials(const Json& materials, const ExportData& data);

/// Reads a mesh. Each shape's channel is its own index, and the caller adds the joints.
formats::SceneMesh read_mesh(const Json& mesh, const ExportData& data);

}  // namespace kiln::pipeline::blender
