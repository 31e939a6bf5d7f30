// The bind pose is each joint's bindPreMatrix and the mesh's geomMatrix. A dagPose is never read.
#include <algorithm>

#include "formats/maya/geometry/deformers.h"
#include "formats/maya/graph/stored_values.h"

namespace kiln::formats::maya {
namespace {

enum SkinningMethod { kLinearBlend, kDualQuaternion, kBlended };

struct StoredWeight {
    std::size_t point = 0;
    int joint = 0;
    double amount = 0;
};

/// Newer files have `.wl[0:9].w`, with a count and as many pairs of a joint and its weight for each
/// vertex. Older ones have `.wl[0].w[0:2]`, with just the weights.
std::vector<StoredWeight> read_weights(const Node& cluster) {
    std::vector<StoredWeight> weights;
    for (const Setting& setting : cluster.settings) {
        const auto [point, joint, unused] = setting.attribute.indices;
        Words words(setting.values);
        for (int at = 0;
             at < setting.count && setting.attribute.name == "weights" && !words.empty(); ++at) {
            if (joint != Attribute::kNone) {
                weights.push_back({static_cast<std::size_t>(point), joint + at, words.number()});
                continue;
            }
            for (int count = words.integer(); count > 0; --count) {
                weights.push_back(
                    {static_cast<std::size_t>(point + at), words.integer(), words.number()});
            }
        }
    }

    const auto key = [](const StoredWeight& it) { return std::pair(it.point, it.joint); };
    if (!std::ranges::is_sorted(weights, {}, key)) {
        std::ranges::stable_sort(weights, {}, key);
    }
    // Of two for one vertex and joint, the later counts.
    for (std::size_t at = 1; at < weights.size(); ++at) {
        if (key(weights[at - 1]) == key(weights[at])) {
            weights[at - 1].amount = 0;
        }
    }
    return weights;
}

void check_weights_add_up(const Node& cluster, const SceneMesh& mesh, std::size_t point_count) {
    std::vector<float> sums(point_count);
    for (const PointWeight& weight : mesh.weights) {
        sums[weight.point] += weight.amount;
    }
    if (std::ranges::any_of(sums, [](float sum) { return std::abs(sum - 1) > 0.002F; })) {
        refuse(cluster, "has weights that do not add up to 1", "use Skin > Normalize Weights");
    }
}

glm::dmat4 fixed_matrix(Evaluator& evaluator, const Node& cluster, const Attribute& attribute) {
    const Matrix matrix = evaluator.matrix(cluster, attribute);
    if (matrix.varies()) {
        refuse(cluster, "has a bind pose that moves",
               "disconnect its " + std::string(attribute.name));
    }
    return matrix.at(0);
}

void read_dual_shares(Evaluator& evaluator, const Node& cluster, SceneMesh& mesh,
                      std::size_t point_count) {
    const double method = evaluator.constant(cluster, "skinningMethod");
    if (method == double{kLinearBlend}) {
        return;
    }
    const bool is_blended = method == double{kBlended};
    mesh.dual_shares.assign(point_count, is_blended ? 0 : 1);
    for_each_item(cluster, "blendWeights", [&](std::size_t point, Words& words, const Units&) {
        if (const double share = words.number(); is_blended && share > 0 && point < point_count) {
            mesh.dual_shares[point] = static_cast<float>(std::min(share, 1.0));
        }
    });
    if (std::ranges::all_of(mesh.dual_shares, [](float it) { return it == 0; })) {
        mesh.dual_shares.clear();
    }
}

}  // namespace

void add_skin(Evaluator& evaluator, const Node& cluster, Geometry& geometry) {
    if (evaluator.constant(cluster, "envelope") != 1 || cluster.any_input("weights") != nullptr) {
        refuse(cluster, "has a partial envelope or driven weights",
               "set its envelope to 1, and paint its weights");
    }
    std::map<int, std::uint32_t> places;
    for (const int index : evaluator.indices_of(cluster, "matrix")) {
        const Plug* joint = cluster.input({"matrix", index});
        if (joint == nullptr || joint->attribute.name != "worldMatrix") {
            refuse(cluster, "has an influence that is not a joint", "bind it to joints");
        }
        places[index] = static_cast<std::uint32_t>(geometry.influences.size());
        geometry.influences.push_back(
            {*joint, fixed_matrix(evaluator, cluster, {"bindPreMatrix", index})});
    }
    for (const auto& [point, joint, amount] : read_weights(cluster)) {
        if (amount > 0.002 && !places.contains(joint)) {
            throw FormatError("the skin \"" + cluster.name +
                              "\" has lost a joint that it has weights for; load its reference, "
                              "give the joint its name back, or bind the skin again");
        }
        if (amount > 1e-30 && amount < 1e30 && point < geometry.poly.vertices.size() &&
            places.contains(joint)) {
            geometry.mesh.weights.push_back(
                {static_cast<std::uint32_t>(point), places[joint], static_cast<float>(amount)});
        }
    }
    if (evaluator.constant(cluster, "normalizeWeights") == 0) {
        check_weights_add_up(cluster, geometry.mesh, geometry.poly.vertices.size());
    }
    geometry.skin = &cluster;
    geometry.bind_world = fixed_matrix(evaluator, cluster, "geomMatrix");
    read_dual_shares(evaluator, cluster, geometry.mesh, geometry.poly.vertices.size());
}

}  // namespace kiln::formats::maya
