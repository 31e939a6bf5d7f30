#include "formats/maya/file_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/maya/ascii_reader.h"
#include "formats/maya/binary/binary_reader.h"
#include "formats/maya/binary/chunks.h"
#include "formats/maya/needs_maya.h"

namespace kiln::formats::maya {
namespace {

constexpr std::size_t kDeepestReference = 32;
constexpr std::size_t kMostBytes = std::size_t{4} << 30;
constexpr std::size_t kMostReferences = 100'000;

}  // namespace

struct OpenFiles {
    Graph& graph;
    const ReferenceFinder& find_reference;
    std::vector<std::string> open_paths;
    std::set<std::string> unloaded;  ///< The names of reference nodes.
    std::size_t bytes = 0;
    std::size_t references = 0;
    std::vector<std::string> omissions;
};

FileReader::FileReader(OpenFiles& files, std::string prefix)
    : files_(files),
      graph_(files.graph),
      prefix_(std::move(prefix)),
      units_(&graph_.keep(Units())) {}

FileFacts FileReader::read(const MayaFile& file) {
    files_.bytes += file.bytes.size();
    if (files_.bytes > kMostBytes || ++files_.references > kMostReferences ||
        files_.open_paths.size() > kDeepestReference) {
        throw FormatError(
            "the references are past 4 GB, 100,000 files or a depth of 32, which are the "
            "limits; split the scene");
    }
    files_.open_paths.push_back(file.path);
    path_ = graph_.keep(file.path);
    const std::string_view bytes = text_of(file.bytes);
    is_maya_binary(bytes) ? read_binary(bytes, *this) : read_ascii(bytes, *this);
    apply_all_edits();
    FileFacts facts{*units_, is_z_up_,
                    is_outermost() ? files_.omissions : std::vector<std::string>()};
    files_.open_paths.pop_back();
    return facts;
}

bool FileReader::is_outermost() const { return files_.open_paths.size() == 1; }

void FileReader::omit(std::string omission) { files_.omissions.push_back(std::move(omission)); }

Node* FileReader::find_own(std::string_view path) const {
    Node* node = graph_.find(path, prefix_).node;
    return node != nullptr && node->is_shared && !is_outermost() ? nullptr : node;
}

Node& FileReader::create(std::string type, std::string_view name, std::string_view parent,
                         bool is_shared) {
    Node* above = parent.empty() ? nullptr : graph_.find(parent, prefix_).node;
    if (type.empty() || (above == nullptr && !parent.empty() && !is_shared)) {
        throw_damaged(fmt::format("the node \"{}\" lacks its type or its parent", name));
    }
    Node& node = graph_.add(std::move(type), full_name(name, prefix_), above, *units_);
    node.is_shared = is_shared;
    node.file = path_;
    if (node.type == "reference") {
        references_.push_back(&node);
    }
    return node;
}

void FileReader::connect(std::string_view from, std::string_view to) {
    const Plug source = graph_.parse_plug(from, prefix_);
    const Plug target = graph_.parse_plug(to, prefix_);
    if (source.attribute.name == "placeHolderList" || target.attribute.name == "placeHolderList") {
        waiting_.emplace_back(source, target);
        return;
    }
    const bool sets_default_material = target.node != nullptr && target.node->is_shared &&
                                       target.attribute.name == "surfaceShader";
    if (is_outermost() || !sets_default_material) {
        Graph::connect(source, target);
    }
}

void FileReader::disconnect(std::string_view from, std::string_view to) {
    const Plug source = graph_.parse_plug(from, prefix_);
    Graph::disconnect(source, graph_.parse_plug(to, prefix_));
}

void FileReader::set_parent(std::string_view child, std::string_view parent, Parenting how) {
    Node* below = graph_.find(child, prefix_).node;
    Node* above = parent.empty() ? nullptr : graph_.find(parent, prefix_).node;
    if (below == nullptr || (above == nullptr && !parent.empty())) {
        return;
    }
    if (how == Parenting::kMove && !below->parents.empty()) {
        graph_.remove_parent(*below, below->parents.front());
    }
    graph_.add_parent(*below, above);
}

void FileReader::unload(std::string_view reference_node) {
    if (is_outermost()) {
        files_.unloaded.insert(prefix_ + std::string(reference_node));
    }
}

void FileReader::refer(std::string_view written, std::string_view space,
                       std::string_view reference_node) {
    if (files_.unloaded.contains(prefix_ + std::string(reference_node))) {
        return;
    }
    if (space.empty()) {
        throw NeedsMaya(fmt::format(
            "\"{}\" is brought in without a namespace; give it one, or import it", written));
    }
    // The second reference to one file has "{1}" after its path.
    const std::size_t end = written.ends_with('}') ? written.rfind('{') : written.size();
    read_reference(std::string(written.substr(0, end)),
                   space == ":" ? prefix_ : fmt::format("{}{}:", prefix_, space));
}

void FileReader::read_reference(const std::string& written, const std::string& prefix) {
    const MayaFile file = files_.find_reference(files_.open_paths.back(), written);
    if (std::ranges::count(files_.open_paths, file.path) > 0) {
        throw FormatError(
            fmt::format("the references go round in a circle, from {} to {}; remove one",
                        fmt::join(files_.open_paths, " to "), file.path));
    }
    try {
        FileReader(files_, prefix).read(file);
    } catch (const NeedsMaya& error) {
        throw NeedsMaya(fmt::format("in {}, {}", file.path, error.what()));
    } catch (const FormatError& error) {
        const std::string line = error.line() > 0 ? fmt::format(":{}", error.line()) : "";
        throw FormatError(fmt::format("in {}{}, {}", file.path, line, error.what()));
    }
}

void FileReader::apply_all_edits() {
    Placeholders placeholders;
    for (const Node* reference : references_) {
        apply_edits(graph_, *reference, prefix_, placeholders);
    }
    for (const auto& [source, target] : waiting_) {
        const Plug from = meant_by(source, placeholders);
        Graph::connect(from, meant_by(target, placeholders));
    }
}

Plug FileReader::meant_by(const Plug& plug, Placeholders& placeholders) {
    if (plug.attribute.name != "placeHolderList") {
        return plug;
    }
    const auto& [meant, written] = placeholders[plug];
    if (meant.node == nullptr && !written.empty() && !files_.unloaded.contains(plug.node->name)) {
        omit(fmt::format(
            "what is connected to \"{}\" is left out, since the referenced scene has no such "
            "node; give it that name again, or remove the edit in the Reference Editor",
            written.substr(0, written.find('.'))));
    }
    return meant;
}

FileFacts read_files(const MayaFile& file, const ReferenceFinder& find_reference, Graph& graph) {
    OpenFiles files{graph, find_reference};
    return FileReader(files, "").read(file);
}

}  // namespace kiln::formats::maya
