#include "formats/maya/reference_edits.h"

#include <fmt/core.h>

#include "formats/maya/needs_maya.h"
#include "formats/maya/node_commands.h"

namespace kiln::formats::maya {
namespace {

enum EditKind {
    kParent,
    kAddAttribute,
    kSetAttribute,
    kDisconnect,
    kDeleteAttribute,
    kConnect,
    kRelationship = 7,
    kLock,
    kUnlock
};

/// Which ends of a connection are in a referenced scene.
enum Ends { kBoth = 0, kSource = 3, kTarget = 4 };

using Texts = std::vector<std::string>;

class EditReader {
public:
    EditReader(Graph& graph, const Node& reference, const std::string& prefix,
               Placeholders& placeholders)
        : graph_(graph), reference_(reference), prefix_(prefix), placeholders_(placeholders) {}

    /// The node's name comes first, and then lists, each after a name and its length.
    void read(Words words) {
        words.word();
        while (!words.empty()) {
            words.word();
            for (int count = words.integer(); count > 0; --count) {
                read_edit(words);
            }
        }
    }

private:
    static Texts take(Words& words, int count) {
        Texts texts;
        while (std::ssize(texts) < count) {
            texts.push_back(words.text());
        }
        return texts;
    }

    void read_edit(Words& words) {
        switch (words.integer()) {
            case kParent: return reparent(take(words, 3));
            case kAddAttribute: return add(take(words, 4));
            case kSetAttribute: return set(take(words, 3));
            case kDisconnect: {
                const Texts texts = take(words, 3);
                return Graph::disconnect(plug(texts[0]), plug(texts[1]));
            }
            case kConnect: return connect(words);
            case kDeleteAttribute: take(words, 3); return;
            case kLock:
            case kUnlock: take(words, 2); return;
            case kRelationship:
                if (take(words, 2)[0] != "fcurve") {
                    take(words, words.integer());
                    words.integer();
                    return;
                }
                [[fallthrough]];
            default: refuse();
        }
    }

    [[noreturn]] void refuse() const {
        throw NeedsMaya(fmt::format(
            "the reference \"{}\" has an edit that only Maya can apply; import the reference",
            reference_.name));
    }

    Plug plug(const std::string& text) { return graph_.parse_plug(text, prefix_); }
    Node* node(const std::string& path) const { return graph_.find(path, prefix_).node; }

    void reparent(const Texts& texts) {
        Node* child = node(texts[0]);
        Node* parent = node(texts[1]);
        if (child == nullptr || (parent == nullptr && !texts[1].empty())) {
            return;
        }
        const Arguments arguments(Words(texts[2]), {});
        if (arguments.has("-rm") || child->parents.size() != 1) {
            refuse();
        }
        if (!arguments.has("-add")) {
            graph_.remove_parent(*child, child->parents.front());
        }
        graph_.add_parent(*child, parent);
    }

    void add(const Texts& texts) {
        if (Node* owner = node(texts[0])) {
            add_attribute(*owner, Words(fmt::format(R"(-ln "{}" -sn "{}" {})", texts[1], texts[2],
                                                    texts[3])));
        }
    }

    void set(const Texts& texts) {
        if (Node* owner = node(texts[0])) {
            set_attribute(graph_, *owner, texts[1], Words(graph_.keep(texts[2])),
                          *reference_.units);
        }
    }

    void connect(Words& words) {
        const int ends = words.integer();
        if (ends != kBoth && ends != kSource && ends != kTarget) {
            refuse();
        }
        const Texts texts = take(words, ends == kBoth ? 6 : 4);
        if (ends == kBoth) {
            Graph::connect(plug(texts[1]), plug(texts[2]));
        } else {
            placeholders_[plug(texts[2])] = plug(texts[1]);
        }
    }

    Graph& graph_;
    const Node& reference_;
    const std::string& prefix_;
    Placeholders& placeholders_;
};

}  // namespace

void apply_edits(Graph& graph, const Node& reference, const std::string& prefix,
                 Placeholders& placeholders) {
    // An edit may add to the very list.
    for (const Setting& setting : std::vector(reference.settings)) {
        if (setting.attribute.name == "edits") {
            EditReader(graph, reference, prefix, placeholders).read(Words(setting.values));
        }
    }
}

}  // namespace kiln::formats::maya
