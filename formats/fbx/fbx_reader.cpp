#include "formats/fbx/fbx_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/fbx/attributes.h"
#include "formats/fbx/meshes.h"
#include "formats/fbx/takes.h"
#include "formats/fbx/transforms.h"

namespace kiln::formats {
namespace {

using namespace fbx;

Program program_of(const Document& document) {
    const Record& info = document.root.child("FBXHeaderExtension").child("SceneInfo");
    const std::string name = Properties(info, info).text("LastSaved|ApplicationName");
    if (name.starts_with("Blender")) {
        return Program::kBlender;
    }
    return name == "Maya" ? Program::kMaya : Program::kOther;
}

bool has_transform_keys(const Object& model) {
    return std::ranges::any_of(model.sources, [](const Link& it) {
        return it.property.starts_with("Lcl ") &&
               it.object->first_source("AnimationCurve") != nullptr;
    });
}

/// A constraint is exported beside the keyframes that were baked from it, and then does no harm.
void report_constraints(Reading& reading) {
    for (const Object& constraint : reading.graph.objects()) {
        if (constraint.type != "Constraint" || constraint.properties.integer("Active", 1) == 0) {
            continue;
        }
        for (const Link& link : constraint.sources) {
            const bool is_moved =
                link.property.starts_with("Constrained") || link.property == "First Joint";
            if (is_moved && !has_transform_keys(*link.object)) {
                reading.scene.omissions.push_back(fmt::format(
                    R"(the constraint "{}" on "{}" is left out; bake the animation on export)",
                    constraint.name, link.object->name));
            }
        }
    }
}

}  // namespace

Scene read_fbx(Bytes file) {
    const Document document = parse(file);
    const Graph graph(document);
    const Program program = program_of(document);
    const double top_scale = find_top_scale(graph, program);
    Reading reading{graph, program, top_scale, read_space(graph, top_scale)};
    read_nodes(reading);
    read_attributes(reading);
    read_meshes(reading);
    read_takes(reading);
    report_constraints(reading);
    return std::move(reading.scene);
}

}  // namespace kiln::formats
