// polyMapSew closes seams. UVs that come together go to their mean, under the lowest of their
// numbers. polyMapSewMove first moves the smaller shell up to the seam.
#include <algorithm>
#include <complex>

#include "formats/maya/modeling/modifiers.h"
#include "formats/maya/modeling/uv_shells.h"

namespace kiln::formats::maya {
namespace {

/// The two UVs at one end of an edge.
struct UvPair {
    int one = 0;
    int other = 0;
};

std::vector<UvPair> pairs_to_sew(const Options& options, const PolyMesh& mesh, std::size_t set) {
    std::vector<UvPair> pairs;
    const std::vector<std::vector<FaceCorner>> sides = corners_by_edge(mesh);
    for (const int edge : options.listed(mesh, &Components::edges)) {
        options.require(sides[edge].size() <= 2, "sews non-manifold geometry");
        for (int end = 0; end < 2 && sides[edge].size() == 2; ++end) {
            const Corner& one = mesh.faces[sides[edge][0].face].at(sides[edge][0].corner + end);
            const Corner& other =
                mesh.faces[sides[edge][1].face].at(sides[edge][1].corner + 1 - end);
            options.require(one.vertex == other.vertex, "sews non-manifold geometry");
            if (one.uvs[set] != kAbsent && other.uvs[set] != kAbsent) {
                pairs.push_back({one.uvs[set], other.uvs[set]});
            }
        }
    }
    return pairs;
}

/// Returns, for each of `count` UVs, the lowest one that the pairs join it to.
std::vector<int> join_uvs(const std::vector<UvPair>& pairs, std::size_t count) {
    DisjointSets<int> joined(count);
    for (const auto [one, other] : pairs) {
        joined.join_to_lowest(one, other);
    }
    std::vector<int> lowest(count);
    for (int uv = 0; uv < std::ssize(lowest); ++uv) {
        lowest[uv] = joined.find(uv);
    }
    return lowest;
}

void sew_uvs(const Options& options, PolyMesh& mesh) {
    const std::size_t set = options.uv_set(mesh);
    std::vector<glm::dvec2>& values = mesh.uv_sets[set].values;
    const std::vector<int> lowest = join_uvs(pairs_to_sew(options, mesh, set), values.size());
    std::vector<double> counts(values.size());
    for (std::size_t uv = 0; uv < values.size(); ++uv) {
        glm::dvec2& mean = values[lowest[uv]];
        mean += (values[uv] - mean) / ++counts[lowest[uv]];
    }
    for (Face& face : mesh.faces) {
        for (Corner& corner : face.corners) {
            corner.uvs[set] = corner.uvs[set] != kAbsent ? lowest[corner.uvs[set]] : kAbsent;
        }
    }
    remove_unused_uvs(mesh);
}

/// Moves and rotates a shell so that each pair's first UV comes as near as it can to the second.
void fit_shell(const Options& options, const UvShell& shell, const std::vector<UvPair>& seam,
               std::vector<glm::dvec2>& values) {
    using Point = std::complex<double>;
    const auto at = [&](int uv) { return Point(values[uv].x, values[uv].y); };
    Point from;
    Point to;
    for (const auto [one, other] : seam) {
        from += at(one) / static_cast<double>(seam.size());
        to += at(other) / static_cast<double>(seam.size());
    }
    Point turn;
    for (const auto [one, other] : seam) {
        turn += std::conj(at(one) - from) * (at(other) - to);
    }
    options.require(std::isnormal(std::abs(turn)), "moves a UV shell to a seam of no length");
    const double stretch = std::abs(at(seam[0].one) - from) - std::abs(at(seam[0].other) - to);
    options.require(seam.size() > 2 || std::abs(stretch) < 1e-4,
                    "moves a UV shell to one edge of another length");
    for (const int uv : shell.uvs) {
        const Point moved = (at(uv) - from) * turn / std::abs(turn) + to;
        values[uv] = {moved.real(), moved.imag()};
    }
}

bool is_smaller(const UvShell& one, const UvShell& other) {
    return one.faces.size() < other.faces.size() && one.uvs.size() < other.uvs.size();
}

void move_and_sew_uvs(const Options& options, PolyMesh& mesh) {
    constexpr std::string_view kChain = "joins a UV shell to several others";
    const std::size_t set = options.uv_set(mesh);
    const std::vector<UvShell> shells = find_uv_shells(mesh, set);
    std::vector<int> shell_of(mesh.uv_sets[set].values.size(), kAbsent);
    for (int shell = 0; shell < std::ssize(shells); ++shell) {
        std::ranges::for_each(shells[shell].uvs, [&](int uv) { shell_of[uv] = shell; });
    }
    std::map<int, std::vector<UvPair>> seams;  // By the shell that moves.
    for (auto [one, other] : pairs_to_sew(options, mesh, set)) {
        if (shell_of[one] == shell_of[other]) {
            continue;
        }
        if (!is_smaller(shells[shell_of[one]], shells[shell_of[other]])) {
            std::swap(one, other);
        }
        options.require(is_smaller(shells[shell_of[one]], shells[shell_of[other]]),
                        "joins UV shells of one size");
        std::vector<UvPair>& seam = seams[shell_of[one]];
        seam.push_back({one, other});
        options.require(shell_of[seam[0].other] == shell_of[other], kChain);
    }
    for (const auto& [shell, seam] : seams) {
        options.require(!seams.contains(shell_of[seam[0].other]), kChain);
        fit_shell(options, shells[shell], seam, mesh.uv_sets[set].values);
    }
    sew_uvs(options, mesh);
}

}  // namespace

Modifier poly_map_sew_move() { return {"polyMapSewMove", {}, move_and_sew_uvs, VertexUse::kNone}; }

Modifier poly_map_sew() {
    return {"polyMapSew", {{"useInputComp", "uic"}}, sew_uvs, VertexUse::kNone};
}

}  // namespace kiln::formats::maya
