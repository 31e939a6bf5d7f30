#include "formats/maya/file_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "formats/charset/charset.h"
#include "formats/maya/needs_maya.h"
#include "formats/maya/node_commands.h"
#include "formats/maya/reference_edits.h"
#include "formats/maya/units.h"

namespace kiln::formats::maya {
namespace {

constexpr std::size_t kDeepestReference = 32;
constexpr std::size_t kMostBytes = std::size_t{4} << 30;
constexpr std::size_t kMostReferences = 100'000;

/// These say nothing of what the scene looks like.
constexpr std::array kIdleCommands{"rename",        "fileInfo",      "lockNode",    "relationship",
                                   "dataStructure", "applyMetadata", "addMetadata", "workspace"};

struct OpenFiles {
    Graph& graph;
    const ReferenceFinder& find_reference;
    std::vector<std::string> open_paths;
    std::set<std::string> unloaded;  ///< The names of reference nodes.
    std::size_t bytes = 0;
    std::size_t references = 0;
    std::vector<std::string> omissions;
};

void check_is_complete(std::string_view text) {
    if (text.starts_with("FOR4") || text.starts_with("FOR8")) {
        throw NeedsMaya("only Maya reads its binary files; save the scene as Maya ASCII (.ma)");
    }
    if (text.substr(0, 16).find("//Maya ASCII") == std::string_view::npos) {
        throw FormatError("this is not a Maya scene; save it again");
    }
    const std::string_view trimmed = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    if (!trimmed.substr(trimmed.find_last_of("\r\n") + 1).starts_with("// End")) {
        throw_cut_short();
    }
}

/// Windows' Maya writes in the machine's code page, and gives its number.
std::string_view as_utf8(std::string_view text, Graph& graph) {
    constexpr std::string_view kLabel = "//Codeset: ";
    const std::size_t label = text.substr(0, 1000).find(kLabel);
    const std::string_view codeset = label != std::string_view::npos
                                         ? Words(text.substr(label + kLabel.size(), 20)).word()
                                         : "UTF-8";
    const std::string encoding = fmt::format("windows-{}", codeset);
    if (is_ascii(text) || !is_encoding(encoding)) {
        return text.substr(text.find("//"));
    }
    const std::string_view decoded = graph.keep(decode_text(text, encoding));
    return decoded.substr(decoded.find("//"));
}

class FileReader {
public:
    FileReader(OpenFiles& files, std::string prefix)
        : files_(files), graph_(files.graph), prefix_(std::move(prefix)) {}

    FileFacts read(const MayaFile& file) {
        files_.bytes += file.bytes.size();
        if (files_.bytes > kMostBytes || ++files_.references > kMostReferences ||
            files_.open_paths.size() > kDeepestReference) {
            throw FormatError(
                "the references are past 4 GB, 100,000 files or a depth of 32, which are the "
                "limits; split the scene");
        }
        check_is_complete(text_of(file.bytes));
        files_.open_paths.push_back(file.path);
        path_ = graph_.keep(file.path);
        const std::string_view text = as_utf8(text_of(file.bytes), graph_);
        std::string_view rest = text;
        try {
            while (const std::optional<std::string_view> statement = take_statement(rest)) {
                run(Words(*statement));
            }
        } catch (const NeedsMaya&) {
            throw;
        } catch (const FormatError& error) {
            throw FormatError(error.what(),
                              1 + static_cast<int>(std::count(text.data(), rest.data(), '\n')));
        }
        apply_all_edits();
        files_.open_paths.pop_back();
        const bool is_outermost = files_.open_paths.empty();
        return {*units_, is_z_up_, is_outermost ? files_.omissions : std::vector<std::string>()};
    }

private:
    void run(Words words) {
        using Command = void (FileReader::*)(Words);
        static const std::map<std::string_view, Command> kCommands{
            {"setAttr", &FileReader::set},           {"createNode", &FileReader::create},
            {"connectAttr", &FileReader::connect},   {"disconnectAttr", &FileReader::disconnect},
            {"addAttr", &FileReader::add},           {"select", &FileReader::select},
            {"parent", &FileReader::parent},         {"file", &FileReader::refer},
            {"currentUnit", &FileReader::set_units}, {"requires", &FileReader::note_version},
            {"upAxis", &FileReader::set_up_axis}};
        const std::string_view name = words.word();
        if (const auto command = kCommands.find(name); command != kCommands.end()) {
            (this->*command->second)(words);
        } else if (std::ranges::count(kIdleCommands, name) == 0) {
            throw NeedsMaya(
                fmt::format("the file holds the command \"{}\", and Kiln runs no MEL; open it in "
                            "Maya and save it again",
                            name.substr(0, 40)));
        }
    }

    bool is_outermost() const { return files_.open_paths.size() == 1; }

    /// A referenced scene has no say in the nodes that all scenes share.
    Node* find_own(std::string_view path) const {
        Node* node = graph_.find(path, prefix_).node;
        return node != nullptr && node->is_shared && !is_outermost() ? nullptr : node;
    }

    void create(Words words) {
        const Arguments arguments(words, {"-n", "-name", "-p", "-parent"});
        const std::string name = arguments.value("-n", "-name");
        const std::string above = arguments.value("-p", "-parent");
        const bool is_shared = arguments.has("-s") || arguments.has("-shared");
        Node* parent = above.empty() ? nullptr : graph_.find(above, prefix_).node;
        if (arguments.others.empty() || (parent == nullptr && !above.empty() && !is_shared)) {
            throw_damaged(fmt::format("the node \"{}\" lacks its type or its parent", name));
        }
        current_ =
            &graph_.add(arguments.others[0],
                        name.starts_with(':') ? name.substr(1) : prefix_ + name, parent, *units_);
        current_->is_shared = is_shared;
        current_->file = path_;
        if (current_->type == "reference") {
            references_.push_back(current_);
        }
    }

    void set(Words words) {
        skip_flags(words);
        const std::string_view plug = words.word();
        const std::size_t dot = std::min(plug.find('.'), plug.size());
        if (Node* node = dot == 0 ? current_ : find_own(plug.substr(0, dot));
            node != nullptr && dot < plug.size()) {
            set_attribute(graph_, *node, plug.substr(dot + 1), words, *units_);
        }
    }

    void add(Words words) {
        if (current_ != nullptr) {
            add_attribute(*current_, words);
        }
    }

    void select(Words words) {
        const Arguments arguments(words, {});
        current_ = arguments.others.empty() ? nullptr : find_own(arguments.others[0]);
    }

    std::pair<Plug, Plug> read_ends(Words words) {
        const Arguments arguments(words, {"-l", "-lock"});
        if (arguments.others.size() < 2) {
            throw_damaged("a connection lacks an end");
        }
        return {graph_.parse_plug(arguments.others[0], prefix_),
                graph_.parse_plug(arguments.others[1], prefix_)};
    }

    void connect(Words words) {
        const auto [source, target] = read_ends(words);
        if (source.attribute.name == "placeHolderList" ||
            target.attribute.name == "placeHolderList") {
            waiting_.emplace_back(source, target);
            return;
        }
        const bool sets_default_material = target.node != nullptr && target.node->is_shared &&
                                           target.attribute.name == "surfaceShader";
        if (is_outermost() || !sets_default_material) {
            Graph::connect(source, target);
        }
    }

    void disconnect(Words words) {
        const auto [source, target] = read_ends(words);
        Graph::disconnect(source, target);
    }

    void parent(Words words) {
        const Arguments arguments(words, {});
        Node* child =
            arguments.others.empty() ? nullptr : graph_.find(arguments.others[0], prefix_).node;
        Node* above =
            arguments.others.size() < 2 ? nullptr : graph_.find(arguments.others[1], prefix_).node;
        if (child == nullptr || (above == nullptr && !arguments.has("-w"))) {
            return;
        }
        if (!arguments.has("-add") && !child->parents.empty()) {
            graph_.remove_parent(*child, child->parents.front());
        }
        graph_.add_parent(*child, above);
    }

    /// Lines with -rdi tell which references are loaded, at any depth, and those with -r load them.
    void refer(Words words) {
        const Arguments arguments(words,
                                  {"-rdi", "-ns", "-dr", "-rfn", "-op", "-typ", "-rpr", "-shd"});
        const std::string node = prefix_ + arguments.value("-rfn");
        if (arguments.has("-rdi") && arguments.value("-dr") == "1" && is_outermost()) {
            files_.unloaded.insert(node);
        }
        if (arguments.has("-rdi") || arguments.others.empty() || files_.unloaded.contains(node)) {
            return;
        }
        const std::string& written = arguments.others.back();
        const std::string space = arguments.value("-ns");
        if (!arguments.has("-r") || space.empty()) {
            throw NeedsMaya(fmt::format(
                "\"{}\" is brought in without a namespace; give it one, or import it", written));
        }
        // The second reference to one file has "{1}" after its path.
        read_reference(
            written.substr(0, written.ends_with('}') ? written.rfind('{') : written.size()),
            space == ":" ? prefix_ : prefix_ + space + ":");
    }

    void read_reference(const std::string& written, const std::string& prefix) {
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

    void set_units(Words words) { units_ = &graph_.keep(read_units(words, *units_)); }

    void note_version(Words words) {
        if (words.word() == "maya") {
            Units units = *units_;
            const std::string_view version = words.word();
            std::from_chars(version.begin(), version.end(), units.maya_version);
            units_ = &graph_.keep(units);
        }
    }

    void set_up_axis(Words words) {
        is_z_up_ = Arguments(words, {"-ax", "-axis"}).value("-ax", "-axis") == "z";
    }

    void apply_all_edits() {
        Placeholders placeholders;
        for (const Node* reference : references_) {
            apply_edits(graph_, *reference, prefix_, placeholders);
        }
        for (const auto& [source, target] : waiting_) {
            const Plug from = meant_by(source, placeholders);
            Graph::connect(from, meant_by(target, placeholders));
        }
    }

    Plug meant_by(const Plug& plug, Placeholders& placeholders) {
        if (plug.attribute.name != "placeHolderList") {
            return plug;
        }
        const auto& [meant, written] = placeholders[plug];
        if (meant.node == nullptr && !written.empty() &&
            !files_.unloaded.contains(plug.node->name)) {
            files_.omissions.push_back(fmt::format(
                "what is connected to \"{}\" is left out, since the referenced scene has no such "
                "node; give it that name again, or remove the edit in the Reference Editor",
                written.substr(0, written.find('.'))));
        }
        return meant;
    }

    OpenFiles& files_;
    Graph& graph_;
    std::string prefix_;
    std::string_view path_;
    const Units* units_ = &graph_.keep(Units());
    std::optional<bool> is_z_up_;
    Node* current_ = nullptr;
    std::vector<const Node*> references_;
    std::vector<std::pair<Plug, Plug>> waiting_;
};

}  // namespace

FileFacts read_files(const MayaFile& file, const ReferenceFinder& find_reference, Graph& graph) {
    OpenFiles files{graph, find_reference};
    return FileReader(files, "").read(file);
}

}  // namespace kiln::formats::maya
