#include "formats/maya/modeling/modifier.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/maya/graph/stored_values.h"

namespace kiln::formats::maya {
namespace {

/// A node without a set's name works on the first set.
std::size_t place_of_uv_set(const Node& node, const PolyMesh& mesh) {
    const std::string name = stored_text(node, "uvSetName");
    return name.empty()
               ? 0
               : std::ranges::find(mesh.uv_sets, name, &UvSet::name) - mesh.uv_sets.begin();
}

}  // namespace

double Options::number(const Attribute& attribute) const {
    return evaluator_.constant(node_, attribute);
}

glm::dvec3 Options::vector(const Attribute& attribute) const {
    const Vector value = evaluator_.vector(node_, attribute);
    require(!value.varies(), "is animated");
    return value.at(0);
}

glm::dmat4 Options::matrix(const Attribute& attribute) const {
    const Matrix value = evaluator_.matrix(node_, attribute);
    require(!value.varies(), "is animated");
    return value.at(0);
}

bool Options::is_stored(std::string_view attribute) const {
    return std::ranges::any_of(node_.settings,
                               [&](const Setting& it) { return it.attribute.name == attribute; });
}

std::optional<glm::dvec3> Options::stored_item(const Attribute& item) const {
    require(node_.any_input(item.name) == nullptr, "is animated");
    const std::map<Attribute, double>& numbers = evaluator_.all_numbers(node_);
    std::optional<glm::dvec3> value;
    for (auto it = numbers.lower_bound(item);
         it != numbers.end() && it->first.with_part(Attribute::kNone) == item; ++it) {
        glm::dvec3 parts = value.value_or(glm::dvec3(0));
        parts[std::max(it->first.part, 0)] = it->second;
        value = parts;
    }
    return value;
}

Components Options::components(const PolyMesh& mesh, std::string_view list) const {
    const Setting* setting = evaluator_.data(node_, list);
    if (setting == nullptr) {
        return {};
    }
    const std::size_t set = place_of_uv_set(node_, mesh);
    Components components =
        read_component_list(Words(setting->values), mesh,
                            set < mesh.uv_sets.size() ? mesh.uv_sets[set].values.size() : 0);
    check(components.fits);
    return components;
}

std::vector<int> Options::listed(const PolyMesh& mesh, std::vector<int> Components::* kind) const {
    Components all = components(mesh);
    require(all.vertices.size() + all.edges.size() + all.faces.size() + all.uvs.size() ==
                (all.*kind).size(),
            "lists a kind of component that Kiln does not follow there");
    return std::move(all.*kind);
}

std::size_t Options::uv_set(const PolyMesh& mesh) const {
    const std::size_t set = place_of_uv_set(node_, mesh);
    require(set < mesh.uv_sets.size(), "edits a UV set that the mesh lacks");
    return set;
}

void Options::require(bool holds, std::string_view otherwise) const {
    if (!holds) {
        refuse(node_, otherwise, kDeleteHistory);
    }
}

void Options::require_defaults(std::initializer_list<std::string_view> attributes) const {
    for (const std::string_view attribute : attributes) {
        if (evaluator_.is_changed(node_, attribute)) {
            refuse(node_, fmt::format("uses the option {}", attribute), kDeleteHistory);
        }
    }
}

void Options::require_known() const {
    if (!node_.unknown_settings.empty()) {
        refuse(node_, fmt::format("uses the option {}", node_.unknown_settings[0].attribute.name),
               kDeleteHistory);
    }
    // Such as the curve along which faces are extruded, or keys on an option.
    for (const auto& [attribute, source] : node_.inputs) {
        if (node_.find(attribute.name) == nullptr) {
            refuse(node_, fmt::format("has a connection to its option {}", attribute.name),
                   kDeleteHistory);
        }
    }
}

void Options::check(bool matches) const {
    require(matches, "was made for another mesh than the one that reaches it");
}

void run_modifier(const Modifier& modifier, const Options& options, PolyMesh& mesh) {
    if (options.is_on("nodeState")) {
        options.require(options.number("nodeState") == 1, "is blocked");
        return;
    }
    options.require_known();
    modifier.apply(options, mesh);
}

}  // namespace kiln::formats::maya
