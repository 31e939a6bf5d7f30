#include "pipeline/scene/mesh_optimizer.h"

#include <meshoptimizer.h>

namespace kiln::pipeline {
namespace {

using formats::SceneMesh;

/// A stream may hold several items for each vertex.
template <class T>
void add_stream(std::vector<meshopt_Stream>& streams, const std::vector<T>& items,
                std::size_t vertex_count) {
    if (!items.empty()) {
        const std::size_t size = items.size() / vertex_count * sizeof(T);
        streams.push_back({items.data(), size, size});
    }
}

struct Remap {
    std::vector<unsigned> new_indices;
    std::size_t new_count = 0;

    template <class T>
    void apply(std::vector<T>& items) const {
        if (!items.empty()) {
            const std::size_t per_vertex = items.size() / new_indices.size();
            std::vector<T> moved(new_count * per_vertex);
            meshopt_remapVertexBuffer(moved.data(), items.data(), new_indices.size(),
                                      per_vertex * sizeof(T), new_indices.data());
            items = std::move(moved);
        }
    }

    void apply_to(SceneMesh& mesh) const {
        apply(mesh.vertices);
        apply(mesh.colors);
        apply(mesh.influences);
        meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(),
                                 new_indices.data());
    }
};

void merge_equal_vertices(SceneMesh& mesh) {
    const std::size_t count = mesh.vertices.size();
    std::vector<meshopt_Stream> streams;
    add_stream(streams, mesh.vertices, count);
    add_stream(streams, mesh.colors, count);
    add_stream(streams, mesh.influences, count);

    Remap remap{std::vector<unsigned>(count)};
    remap.new_count = meshopt_generateVertexRemapMulti(remap.new_indices.data(),
                                                       mesh.indices.data(), mesh.indices.size(),
                                                       count, streams.data(), streams.size());
    remap.apply_to(mesh);
}

void order_for_caches(SceneMesh& mesh) {
    const std::size_t count = mesh.vertices.size();
    meshopt_optimizeVertexCache(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(),
                                count);

    Remap remap{std::vector<unsigned>(count)};
    remap.new_count = meshopt_optimizeVertexFetchRemap(
        remap.new_indices.data(), mesh.indices.data(), mesh.indices.size(), count);
    remap.apply_to(mesh);
}

}  // namespace

void optimize_mesh(SceneMesh& mesh) {
    merge_equal_vertices(mesh);
    order_for_caches(mesh);
}

}  // namespace kiln::pipeline
