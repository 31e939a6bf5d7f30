// A modifier is a node of modeling history that takes one mesh and gives one. Each has a file in
// this folder with a function that describes it, and a line in `modifiers.h` and `.cpp`.
#pragma once

#include <glm/mat4x4.hpp>

#include "formats/maya/evaluation/evaluator.h"
#include "formats/maya/graph/schema_entries.h"
#include "formats/maya/modeling/components.h"
#include "formats/maya/modeling/poly_mesh.h"

namespace kiln::formats::maya {

/// The attributes of one node of history. Each call throws `NeedsMaya` for one that is animated.
class Options {
public:
    /// Both must outlive this object.
    Options(Evaluator& evaluator, const Node& node) : evaluator_(evaluator), node_(node) {}

    const Node& node() const { return node_; }
    Evaluator& evaluator() const { return evaluator_; }

    /// Returns a number, in centimeters or radians if it has a unit.
    double number(const Attribute& attribute) const;

    /// Returns whether a switch is on.
    bool is_on(const Attribute& attribute) const { return number(attribute) != 0; }

    /// Returns an attribute of two or three numbers.
    glm::dvec3 vector(const Attribute& attribute) const;

    /// Returns a matrix, such as "inputMatrix", which is where the mesh stood when it was edited.
    glm::dmat4 matrix(const Attribute& attribute) const;

    /// Returns whether the file stores a value for an attribute, or for a part of it.
    bool is_stored(std::string_view attribute) const;

    /// Returns the numbers that the file stores for one item of an array, or nothing. Throws
    /// `NeedsMaya` if the array has a connection.
    std::optional<glm::dvec3> stored_item(const Attribute& item) const;

    /// Returns the parts that a list names. Throws `NeedsMaya` if the mesh lacks one.
    Components components(const PolyMesh& mesh, std::string_view list = "inputComponents") const;

    /// Returns the parts of one kind, as `components` does. Throws `NeedsMaya` if the list also has
    /// another kind.
    std::vector<int> listed(const PolyMesh& mesh, std::vector<int> Components::* kind) const;

    /// Returns the place of the node's UV set in the mesh. Throws `NeedsMaya` if there is none.
    std::size_t uv_set(const PolyMesh& mesh) const;

    /// Throws `NeedsMaya` unless `holds` is true. `otherwise` follows the node's name.
    void require(bool holds, std::string_view otherwise) const;

    /// Throws `NeedsMaya` if one of these attributes differs from its default.
    void require_defaults(std::initializer_list<std::string_view> attributes) const;

    /// Throws `NeedsMaya` if the node has a value or a connection for an attribute that is not in
    /// its schema.
    void require_known() const;

    /// Throws `NeedsMaya` unless `matches` is true, for a check against what the node stores.
    void check(bool matches) const;

private:
    Evaluator& evaluator_;
    const Node& node_;
};

/// What a modifier does with the vertices, which tells whether it may follow a deformer.
enum class VertexUse { kNone, kReads, kChanges };

struct Modifier {
    std::string_view type;

    /// The node's attributes besides "inputPolymesh", "output", "inputComponents", "inputMatrix"
    /// and "uvSetName". A node that stores any other gives `NeedsMaya`, so list those that do not
    /// matter too.
    Entries attributes;

    /// Edits the mesh. Throws `NeedsMaya` for options whose result Kiln does not know.
    void (*apply)(const Options& options, PolyMesh& mesh) = nullptr;

    VertexUse vertex_use = VertexUse::kChanges;
};

/// Returns the modifier of a node type, or null if Kiln has none.
const Modifier* find_modifier(std::string_view type);

/// Returns the attributes of all modifiers.
TypeEntries modifier_entries();

/// Runs a node on the mesh, unless it is switched off. Throws `NeedsMaya` as `apply` does.
void run_modifier(const Modifier& modifier, const Options& options, PolyMesh& mesh);

}  // namespace kiln::formats::maya
