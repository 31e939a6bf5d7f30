#include "formats/maya/reference_edits.h"

#include <fmt/format.h>

#include "formats/maya/needs_maya.h"
#include "formats/maya/node_commands.h"

namespace kiln::formats::maya {
namespace {

void skip(Words& words, int count) {
    for (; count > 0; --count) {
        words.text();
    }
}

class EditReader {
public:
    EditReader(Graph& graph, const Node& reference, const std::string& prefix, const Setting& edits)
        : graph_(graph),
          reference_(reference),
          prefix_(prefix),
          words_(edits.values),
          units_(*edits.units) {}

    /// The node's name comes first, and then lists, each after a name and its length.
    void read(Placeholders& placeholders) {
        words_.word();
        while (!words_.empty()) {
            words_.word();
            for (int count = words_.integer(); count > 0; --count) {
                read_edit(placeholders);
            }
        }
    }

private:
    void read_edit(Placeholders& placeholders) {
        switch (words_.integer()) {
            case kParentEdit: reparent(); break;
            case kAddAttributeEdit: add(); break;
            case kSetAttributeEdit: set(); break;
            case kDisconnectEdit: disconnect(); break;
            case kConnectEdit: connect(placeholders); break;
            case kDeleteAttributeEdit: skip(words_, 3); break;
            case kLockEdit:
            case kUnlockEdit: skip(words_, 2); break;
            case kRelationshipEdit: skip_relationship(); break;
            default: refuse();
        }
    }

    [[noreturn]] void refuse() const {
        throw NeedsMaya(fmt::format(
            "the reference \"{}\" has an edit that only Maya can apply; import the reference",
            reference_.name));
    }

    Node* take_node() { return graph_.find(words_.text(), prefix_).node; }
    Plug take_plug() { return graph_.parse_plug(words_.text(), prefix_); }

    void skip_relationship() {
        if (words_.text() == "fcurve") {
            refuse();
        }
        skip(words_, 1);
        skip(words_, words_.integer());
        words_.integer();
    }

    void reparent() {
        Node* child = take_node();
        const bool is_to_top = Words(words_).text().empty();
        Node* parent = take_node();
        const std::string flags = words_.text();
        if (child == nullptr || (parent == nullptr && !is_to_top)) {
            return;
        }
        const Arguments arguments(Words(flags), {});
        if (arguments.has("-rm") || child->parents.size() != 1) {
            refuse();
        }
        if (!arguments.has("-add")) {
            graph_.remove_parent(*child, child->parents.front());
        }
        graph_.add_parent(*child, parent);
    }

    void add() {
        Node* owner = take_node();
        const std::string name = words_.text();
        const std::string short_name = words_.text();
        const std::string flags =
            fmt::format(R"(-ln "{}" -sn "{}" {})", name, short_name, words_.text());
        if (owner != nullptr) {
            add_attribute(*owner, Words(flags));
        }
    }

    void set() {
        Node* owner = take_node();
        const std::string attribute = words_.text();
        Words values(graph_.keep(words_.text()));
        if (owner != nullptr) {
            skip_flags(values);
            set_attribute(graph_, *owner, attribute, {values.rest()}, units_);
        }
    }

    void disconnect() {
        const Plug source = take_plug();
        Graph::disconnect(source, take_plug());
        skip(words_, 1);
    }

    void connect(Placeholders& placeholders) {
        const int ends = words_.integer();
        if (ends < kBothEnds || ends > kHeldTarget) {
            refuse();
        }
        skip(words_, 1);
        const std::string written = Words(words_).text();
        const Plug first = take_plug();
        const Plug second = take_plug();
        skip(words_, ends == kBothEnds ? 3 : 1);
        if (ends < kHeldSource) {
            Graph::connect(first, second);
        } else {
            placeholders[second] = {first, written};
        }
    }

    Graph& graph_;
    const Node& reference_;
    const std::string& prefix_;
    Words words_;
    const Units& units_;
};

}  // namespace

void apply_edits(Graph& graph, const Node& reference, const std::string& prefix,
                 Placeholders& placeholders) {
    // The list is copied, since an edit may add to it.
    for (const Setting& setting : std::vector(reference.settings)) {
        if (setting.attribute.name == "edits") {
            EditReader(graph, reference, prefix, setting).read(placeholders);
        }
    }
}

}  // namespace kiln::formats::maya
