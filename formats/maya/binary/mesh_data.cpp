// The data is a run of arrays, each after its count of 4-byte numbers: vertices, edges, the edges
// of the faces, normals, UV sets, color sets, two kinds of crease, and invisible faces.
#include "formats/maya/binary/mesh_data.h"

#include <fmt/format.h>

#include "formats/maya/binary/big_endian.h"
#include "formats/maya/node_commands.h"

namespace kiln::formats::maya {
namespace {

using enum Encoding;

constexpr std::size_t kWord = 4;
constexpr std::uint32_t kMostStoredSets = 1000;

/// In an edge's first vertex the top bit says that it is hard, and in a face's edge that the face
/// runs against it.
constexpr std::uint32_t kTopBit = 0x8000'0000;
constexpr std::uint32_t kEndsLoop = 0x4000'0000;
constexpr std::uint32_t kEndsFace = 0x2000'0000;
constexpr std::uint32_t kIndexBits = kEndsFace - 1;

constexpr std::uint32_t kRgba = 4;

struct CornerSet {
    std::string_view name;
    std::uint32_t channels = 2;
    std::string_view corners;  ///< An index for each corner, or -1. It may stop early.
    int index = 0;             ///< In the node's array of such sets.
};

std::string_view take_array(std::string_view& data) {
    return take_bytes(data, take<std::uint32_t>(data) * kWord);
}

std::string read_edges(std::string_view pairs) {
    std::string edges;
    edges.reserve(pairs.size() / 2 * 3);
    while (!pairs.empty()) {
        const auto first = take<std::uint32_t>(pairs);
        append(edges, first & ~kTopBit);
        edges += take_bytes(pairs, kWord);
        append<std::uint32_t>(edges, (first & kTopBit) != 0 ? 0 : 1);
    }
    return edges;
}

/// Writes what follows `-type "polyFaces"` in Maya ASCII, with a word in the place of an integer.
class FaceWriter {
public:
    FaceWriter(const std::vector<CornerSet>& uv_sets, const std::vector<CornerSet>& color_sets)
        : uv_sets_(uv_sets), color_sets_(color_sets) {}

    std::string write(std::string_view edges) {
        faces_.reserve(edges.size() * 4);
        std::size_t first = 0;
        bool is_hole = false;
        for (std::string_view rest = edges; !rest.empty();) {
            const auto edge = take<std::uint32_t>(rest);
            if ((edge & kEndsLoop) != 0 || rest.empty()) {
                const std::size_t size = edges.size() - rest.size() - first;
                write_loop(is_hole ? "h" : "f", edges.substr(first, size));
                write_corners("mu", uv_sets_, first, size);
                write_corners("mc", color_sets_, first, size);
                first += size;
                is_hole = (edge & kEndsFace) == 0;
            }
        }
        return std::move(faces_);
    }

private:
    void write_word(std::string_view word) {
        faces_.append(word).append(kWord - word.size(), '\0');
    }

    void write_loop(std::string_view kind, std::string_view edges) {
        write_word(kind);
        append(faces_, static_cast<std::uint32_t>(edges.size() / kWord));
        while (!edges.empty()) {
            const auto edge = take<std::uint32_t>(edges);
            append(faces_, (edge & kTopBit) != 0 ? ~(edge & kIndexBits) : edge & kIndexBits);
        }
    }

    void write_corners(std::string_view kind, const std::vector<CornerSet>& sets, std::size_t first,
                       std::size_t size) {
        for (const CornerSet& set : sets) {
            const bool has_face = first + size <= set.corners.size();
            const std::string_view corners = has_face ? set.corners.substr(first, size) : "";
            if (corners.find_first_not_of('\xFF') != std::string_view::npos) {
                write_word(kind);
                append(faces_, set.index);
                append(faces_, static_cast<std::uint32_t>(size / kWord));
                faces_ += corners;
            }
        }
    }

    const std::vector<CornerSet>& uv_sets_;
    const std::vector<CornerSet>& color_sets_;
    std::string faces_;
};

class MeshDataReader {
public:
    MeshDataReader(Graph& graph, Node& mesh, std::string_view data, const Units& units)
        : graph_(graph), mesh_(mesh), data_(data), units_(units) {}

    void read() {
        set_triples("vt", {take_array(data_), kFloats});
        set_triples("ed", {graph_.keep(read_edges(take_array(data_))), kIntegers});
        const std::string_view loops = take_array(data_);
        if (const std::string_view normals = take_array(data_); !normals.empty()) {
            set_triples("n", {normals, kFloats});
            take_array(data_);
        }
        const std::vector<CornerSet> uv_sets = take_sets("uvSetName");
        const std::vector<CornerSet> color_sets = take_sets("colorName");
        // No file has shown how many numbers a color has in the other kinds of set.
        const bool is_known = std::ranges::all_of(
            color_sets, [](const CornerSet& it) { return it.channels == kRgba; });
        set("fc[0]", {graph_.keep(FaceWriter(uv_sets, color_sets).write(loops)),
                      is_known ? kIntegers : kUnknown});
        if (has_invisible_faces()) {
            set("hfd", {"Index_Data Face 1"});
        }
    }

private:
    void set(std::string_view attribute, Values values) {
        set_attribute(graph_, mesh_, attribute, values, units_);
    }

    void set_triples(std::string_view array, Values values) {
        if (const std::size_t count = values.bytes.size() / (3 * kWord); count > 0) {
            set(fmt::format("{}[0:{}]", array, count - 1), values);
        }
    }

    /// `names` is the attribute by which the node names such sets.
    std::vector<CornerSet> take_sets(std::string_view names) {
        const std::uint32_t count = data_.empty() ? 0 : take<std::uint32_t>(data_);
        if (count > kMostStoredSets) {
            throw_damaged("a mesh has over 1,000 UV or color sets");
        }
        take_bytes(data_, count > 0 ? kWord : 0);  // Which set is the current one.
        std::vector<CornerSet> sets(count);
        for (int place = 0; CornerSet& set : sets) {
            set.name = take_string(data_);
            set.channels = names == "colorName" ? take<std::uint32_t>(data_) : 2;
            take_array(data_);  // Its values, which are at times out of date.
            set.corners = take_array(data_);
            set.index = index_of(names, set.name, place++);
        }
        std::erase_if(sets, [](const CornerSet& it) { return it.corners.empty(); });
        return sets;
    }

    /// A deleted set leaves a gap among the node's indices.
    int index_of(std::string_view names, std::string_view name, int otherwise) const {
        for (const Setting& setting : mesh_.settings) {
            if (setting.attribute.name == names && Words(setting.values).text() == name) {
                return setting.attribute.indices[0];
            }
        }
        return otherwise;
    }

    /// The list follows the creases, whose size is not known, so it is found only in a mesh that
    /// has none.
    bool has_invisible_faces() {
        return data_.size() >= 3 * kWord && take<std::uint64_t>(data_) == 0 &&
               take<std::uint32_t>(data_) != 0;
    }

    Graph& graph_;
    Node& mesh_;
    std::string_view data_;
    const Units& units_;
};

}  // namespace

void set_mesh_data(Graph& graph, Node& mesh, std::string_view data, const Units& units) {
    MeshDataReader(graph, mesh, data, units).read();
}

}  // namespace kiln::formats::maya
