#include "formats/fbx/transforms.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/bytes/format_error.h"

namespace kiln::formats::fbx {
namespace {

using Pivoted = PivotedTransform;

constexpr std::array kProperties{TransformProperty{"Lcl Translation", &Pivoted::translation},
                                 TransformProperty{"Lcl Rotation", &Pivoted::rotation},
                                 TransformProperty{"Lcl Scaling", &Pivoted::scale},
                                 TransformProperty{"RotationOffset", &Pivoted::rotation_offset},
                                 TransformProperty{"RotationPivot", &Pivoted::rotation_pivot},
                                 TransformProperty{"ScalingOffset", &Pivoted::scale_offset},
                                 TransformProperty{"ScalingPivot", &Pivoted::scale_pivot},
                                 TransformProperty{"PreRotation", &Pivoted::pre_rotation},
                                 TransformProperty{"PostRotation", &Pivoted::post_rotation}};

constexpr std::array kOrders{RotationOrder{0, 1, 2}, RotationOrder{0, 2, 1},
                             RotationOrder{1, 2, 0}, RotationOrder{1, 0, 2},
                             RotationOrder{2, 0, 1}, RotationOrder{2, 1, 0}};

/// Returns whether the rotation order, the pre-rotation and the post-rotation apply. A file stores
/// them either way.
bool uses_rotation_space(const Object& model) {
    return model.properties.integer("RotationActive", 1) != 0 &&
           model.properties.integer("RotationSpaceForLimitOnly") == 0;
}

Pivoted read_transform(const Object& model) {
    Pivoted transform;
    for (const auto& [name, member] : transform_properties(model)) {
        transform.*member = model.properties.vector(name, transform.*member);
    }
    const auto order = static_cast<std::uint64_t>(model.properties.integer("RotationOrder"));
    transform.order = uses_rotation_space(model) && order < kOrders.size() ? kOrders[order] : kXyz;
    return transform;
}

Inherit read_inherit(const Object& model) {
    switch (model.properties.integer("InheritType", 1)) {
        case 0: return Inherit::kByAxis;
        case 2: return Inherit::kNoScale;
        default: return Inherit::kWhole;
    }
}

/// Returns a node's first parent, or null for a node at the top.
const Object* parent_of(const Object& model) {
    const auto is_parent = [](const Link& it) {
        return it.property.empty() && it.object->type == "Model";
    };
    const auto found = std::ranges::find_if(model.targets, is_parent);
    return found != model.targets.end() ? found->object : nullptr;
}

bool is_hidden(const Object& model) {
    const auto is_hidden_layer = [](const Link& it) {
        return it.object->subtype == "DisplayLayer" &&
               it.object->properties.integer("Show", 1) == 0;
    };
    return model.properties.number("Visibility", 1) == 0 ||
           model.properties.integer("Show", 1) == 0 ||
           std::ranges::any_of(model.targets, is_hidden_layer);
}

void add_branch(const Object& model, std::uint32_t parent, std::size_t depth, Reading& reading) {
    check_node_depth(depth);
    const auto index = static_cast<std::uint32_t>(reading.models.size());
    reading.nodes.emplace(&model, index);
    reading.models.push_back(&model);
    reading.transforms.push_back(read_transform(model));
    reading.scene.nodes.push_back(
        {.name = model.name,
         .parent = parent,
         .inherit = read_inherit(model),
         .is_joint = model.subtype.starts_with("Limb") || model.subtype == "Root",
         .is_hidden = is_hidden(model)});
    reading.scene.nodes[index].local = reading.space.transform(
        reading.transforms[index].flattened().times(reading.factor_at(index)));
    for (const Link& link : model.sources) {
        const Object& child = *link.object;
        if (child.type != "Model" || !link.property.empty()) {
            continue;
        }
        if (parent_of(child) != &model) {
            reading.scene.omissions.push_back(fmt::format(
                R"(the instance of "{}" under "{}" is left out; convert it to an object)",
                child.name, model.name));
        } else if (!reading.nodes.contains(&child)) {
            add_branch(child, index, depth + 1, reading);
        }
    }
}

}  // namespace

double find_top_scale(const Graph& graph, Program program) {
    const auto is_enlarged_if_at_top = [](const Object& it) {
        return it.type != "Model" || parent_of(it) != nullptr ||
               glm::length(it.properties.vector("Lcl Scaling", glm::dvec3(1))) > 5;
    };
    const bool is_scaled = program == Program::kBlender &&
                           graph.settings().number("UnitScaleFactor") == 1 &&
                           std::ranges::all_of(graph.objects(), is_enlarged_if_at_top);
    return is_scaled ? 100 : 1;
}

Space read_space(const Graph& graph, double top_scale) {
    const Properties& settings = graph.settings();
    const double meters = settings.number("UnitScaleFactor", 1) * top_scale / 100;
    glm::dmat4 matrix(0);
    matrix[3][3] = 1;
    int row = 0;
    for (const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const auto column =
            static_cast<int>(std::clamp<std::int64_t>(settings.integer(axis, row), 0, 2));
        matrix[column][row++] = settings.integer(axis + "Sign", 1) < 0 ? -meters : meters;
    }
    return Space(matrix);
}

void read_nodes(Reading& reading) {
    std::size_t count = 0;
    for (const Object& object : reading.graph.objects()) {
        count += object.type == "Model" ? 1 : 0;
        if (object.type == "Model" && parent_of(object) == nullptr) {
            add_branch(object, kNoIndex, 1, reading);
        }
    }
    if (reading.models.size() != count) {
        throw_damaged("a node is its own ancestor");
    }
}

glm::dmat4 geometric_transform(const Object& model) {
    const Properties& properties = model.properties;
    return ExactTransform{properties.vector("GeometricTranslation"),
                          from_euler(properties.vector("GeometricRotation")),
                          properties.vector("GeometricScaling", glm::dvec3(1))}
        .matrix();
}

std::span<const TransformProperty> transform_properties(const Object& model) {
    return std::span(kProperties).first(kProperties.size() - (uses_rotation_space(model) ? 0 : 2));
}

}  // namespace kiln::formats::fbx
