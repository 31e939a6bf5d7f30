#pragma once

#include "formats/maya/graph/graph.h"
#include "formats/maya/maya_reader.h"
#include "formats/maya/reference_edits.h"

namespace kiln::formats::maya {

struct FileFacts {
    /// The units and the up axis are those of the outermost file.
    Units units;
    std::optional<bool> is_z_up;

    std::vector<std::string> omissions;
};

struct OpenFiles;

/// Adds one file to the graph. The readers of ASCII and of binary tell it what the file holds, with
/// names as they stand there.
class FileReader {
public:
    enum class Parenting { kMove, kAdd };

    /// `prefix` is the file's namespace and a colon, or empty.
    FileReader(OpenFiles& files, std::string prefix);

    /// Reads the file and those that it refers to. Throws `FormatError`.
    FileFacts read(const MayaFile& file);

    Graph& graph() const { return graph_; }

    /// Returns the units of the values that follow, which last as long as the graph.
    const Units& units() const { return *units_; }
    void set_units(const Units& units) { units_ = &graph_.keep(units); }
    void set_z_up(bool is_z_up) { is_z_up_ = is_z_up; }

    /// Records that something is left out.
    void omit(std::string omission);

    /// Finds a node that this file may change, or returns null. A referenced scene has no say in
    /// the nodes that all scenes share.
    Node* find_own(std::string_view path) const;

    /// Adds a node. An empty parent is the top of the scene. Throws if there is no such parent.
    Node& create(std::string type, std::string_view name, std::string_view parent, bool is_shared);

    /// Like Maya, these three skip a node that is not there.
    void connect(std::string_view from, std::string_view to);
    void disconnect(std::string_view from, std::string_view to);
    void set_parent(std::string_view child, std::string_view parent, Parenting how);

    /// Notes that a reference, at any depth, is not loaded.
    void unload(std::string_view reference_node);

    /// Reads the scene at a path into a namespace, unless its reference is not loaded.
    void refer(std::string_view written, std::string_view space, std::string_view reference_node);

private:
    bool is_outermost() const;
    void read_reference(const std::string& written, const std::string& prefix);
    void apply_all_edits();
    Plug meant_by(const Plug& plug, Placeholders& placeholders);

    OpenFiles& files_;
    Graph& graph_;
    std::string prefix_;
    std::string_view path_;
    const Units* units_;
    std::optional<bool> is_z_up_;
    std::vector<const Node*> references_;
    std::vector<std::pair<Plug, Plug>> waiting_;
};

/// Adds a file, and all that it refers to, to the graph, which then points into their bytes.
FileFacts read_files(const MayaFile& file, const ReferenceFinder& find_reference, Graph& graph);

}  // namespace kiln::formats::maya
