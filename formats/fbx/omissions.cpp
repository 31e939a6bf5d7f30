#include "formats/fbx/omissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "formats/fbx/arrays.h"
#include "formats/fbx/property_values.h"
#include "formats/fbx/textures.h"
#include "formats/fbx/transforms.h"

namespace kiln::formats::fbx {
namespace {

using NameSet = std::set<std::string_view>;

/// For each type of object that is read, the types of the sources that are read with it.
const std::map<std::string_view, NameSet> kReadSources{
    {"Root", {"Model", "Deformer", "AnimationCurveNode"}},
    {"Model", {"Model", "Geometry", "Material", "NodeAttribute", "AnimationCurveNode"}},
    {"NodeAttribute", {"NodeAttribute", "AnimationCurveNode"}},
    {"Geometry", {"Deformer", "AnimationCurveNode"}},
    {"Deformer", {"Deformer", "Geometry", "Model", "Root", "AnimationCurveNode"}},
    {"Material", {"Texture", "LayeredTexture", "AnimationCurveNode"}},
    {"Texture", {"Texture", "LayeredTexture", "Video", "AnimationCurveNode"}},
    {"LayeredTexture", {"Texture", "LayeredTexture", "AnimationCurveNode"}},
    {"Video", {}},
    {"AnimationStack", {"AnimationLayer"}},
    {"AnimationLayer", {"AnimationCurveNode"}},
    {"AnimationCurveNode", {"AnimationCurve", "AnimationCurveNode"}},
    {"AnimationCurve", {}}};

/// These serve the program that wrote the file, or are read or reported with another object.
const NameSet kIdleObjects{"AudioLayer",
                           "BindingOperator",
                           "BindingTable",
                           "Cache",
                           "Character",
                           "CharacterPose",
                           "Collection",
                           "CollectionExclusive",
                           "Constraint",
                           "Container",
                           "ControlSetPlug",
                           "Folder",
                           "GlobalSettings",
                           "Implementation",
                           "MotionBuilder_Generic",
                           "MotionBuilder_System",
                           "Object",
                           "ObjectMetaData",
                           "PluginParameters",
                           "Pose",
                           "SceneInfo",
                           "SelectionNode",
                           "SelectionSet",
                           "Thumbnail",
                           "Timeline",
                           "TimelineX"};

/// The known kinds of node attribute. Those that are not read only draw a node in an editor.
const NameSet kNodeAttributes{"",           "Camera",     "CameraStereo", "CameraSwitcher",
                              "FKEffector", "IKEffector", "Light",        "Limb",
                              "LimbNode",   "Marker",     "Null",         "Root"};

/// Each of these layers is read, or else matters only in an editor or to a subdivision.
const NameSet kLayerElements{"Binormal",     "Color",        "EdgeCrease", "Material", "Normal",
                             "PolygonGroup", "Smoothing",    "Tangent",    "Texture",  "UV",
                             "UserData",     "VertexCrease", "Visibility"};

/// A camera's "field-of-view" follows one of these, and a program keys the others along with it.
const NameSet kLensProperties{"FieldOfView", "FieldOfViewX", "FieldOfViewY", "FocalLength"};

/// ZBrush connects a texture to the node as well, as FBX 6 did.
bool is_on_material(const Object& object) {
    return object.type == "Texture" && std::ranges::any_of(object.targets, [](const Link& it) {
               return it.object->type == "Material";
           });
}

void report_object(const Object& object, Reading& reading) {
    if (object.type == "NodeAttribute" && !kNodeAttributes.contains(object.subtype)) {
        const std::string& name =
            object.targets.empty() ? object.name : object.targets[0].object->name;
        reading.omit_kind(fmt::format("what a {} does", object.subtype), name,
                          object.subtype == "LodGroup"
                              ? "all its levels are drawn, so choose among them in the game"
                              : "it becomes a plain node");
    }
    const auto read = kReadSources.find(object.type);
    if (read == kReadSources.end()) {
        reading.omit_kind(fmt::format("each {} object", object.type), object.name,
                          object.type == "Audio" ? "add its sound file to the project"
                                                 : "remove it, or bake what it does");
        return;
    }
    // A NURBS surface has its trims as sources, and is reported as a whole.
    if (object.type == "Geometry" && object.subtype != "Mesh") {
        return;
    }
    for (const Link& link : object.sources) {
        const std::string_view type = link.object->type;
        if (kReadSources.contains(type) && !read->second.contains(type) &&
            !is_on_material(*link.object)) {
            reading.omit_kind(fmt::format("a connection from {} to {}", type, object.type),
                              link.object->name, "remove it, or connect it as usual");
        }
    }
}

void report_mesh(const Record& mesh, const std::string& name, Reading& reading) {
    constexpr std::string_view kPrefix = "LayerElement";
    for (const Record& layer : mesh.children) {
        const std::string_view kind =
            layer.name.substr(std::min(kPrefix.size(), layer.name.size()));
        if (!layer.name.starts_with(kPrefix) || kLayerElements.contains(kind)) {
            continue;
        }
        if (kind != "Hole") {
            reading.omit_kind(fmt::format("a mesh's {}", layer.name), name, "remove that layer");
        } else if (std::ranges::count(read_integers(layer.child("Hole")), 1) > 0) {
            reading.omit_kind("the hiding of faces", name, "delete those faces");
        }
    }
    // Lower values show the mesh as it is stored. ZBrush writes a high one whatever it shows.
    if (mesh.child("Smoothness").value().integer >= 2 && reading.program != Program::kOther) {
        reading.omit_kind("smooth mesh preview", name,
                          "subdivide the mesh, or turn the preview off");
    }
}

bool has_transform_keys(const Object& model) {
    return std::ranges::any_of(model.sources, [](const Link& it) {
        return it.property.starts_with("Lcl ") &&
               it.object->first_source("AnimationCurve") != nullptr;
    });
}

/// A constraint is exported beside the keyframes that were baked from it, and then does no harm.
void report_constraint(const Object& constraint, Reading& reading) {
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

/// Reports the connections between two properties, which the graph leaves out. Each is "PP", an id
/// and a property, and then another id and property.
void report_driven_properties(Reading& reading) {
    const Graph& graph = reading.graph;
    for (const Record& connection : graph.document().root.child("Connections").children) {
        const Object* target =
            connection.value().bytes == "PP" ? graph.find(connection.value(3).integer) : nullptr;
        if (target != nullptr && kReadSources.contains(target->type) &&
            !target->type.starts_with("Animation")) {
            reading.omit_kind(fmt::format("what drives {}", last_part(connection.value(4).bytes)),
                              target->name, "bake the animation on export");
        }
    }
}

/// The limits of a node's translation, rotation or scale. Kiln does not apply them, which shows
/// only where a value passes one.
class TransformLimits {
public:
    /// `property` is a name such as "Lcl Rotation". Any other property has no limits.
    TransformLimits(const Object& model, std::string_view property) {
        constexpr std::string_view kPrefix = "Lcl ";
        if (!property.starts_with(kPrefix)) {
            return;
        }
        const std::string name(property.substr(kPrefix.size()));
        if (model.properties.integer(name + "Active") == 0) {
            return;
        }
        for (int axis = 0; axis < 3; ++axis) {
            if (model.properties.integer(name + "Min" + "XYZ"[axis]) != 0) {
                least_[axis] = model.properties.vector(name + "Min")[axis] - kTolerance;
            }
            if (model.properties.integer(name + "Max" + "XYZ"[axis]) != 0) {
                most_[axis] = model.properties.vector(name + "Max")[axis] + kTolerance;
            }
        }
    }

    bool any() const { return least_ != glm::dvec3(-kNone) || most_ != glm::dvec3(kNone); }
    bool allow(const glm::dvec3& value) const { return glm::clamp(value, least_, most_) == value; }

private:
    static constexpr double kNone = std::numeric_limits<double>::infinity();
    static constexpr double kTolerance = 1e-3;  ///< Keyframes are floats, and limits are doubles.

    glm::dvec3 least_{-kNone};
    glm::dvec3 most_{kNone};
};

void report_passed_limit(const Object& model, Reading& reading) {
    reading.omit_kind("a transform limit", model.name,
                      "bake the animation on export, or keep the node within its limits");
}

void check_saved_limits(std::uint32_t node, Reading& reading) {
    const Object& model = *reading.models[node];
    for (const auto& [name, member] : transform_properties(model)) {
        if (!TransformLimits(model, name).allow(reading.transforms[node].*member)) {
            report_passed_limit(model, reading);
        }
    }
}

void check_animated_limits(const Object& model, std::string_view property,
                           const AnimatedProperty& motion, Reading& reading) {
    const TransformLimits limits(model, property);
    if (!limits.any()) {
        return;
    }
    const glm::dvec3 saved =
        model.properties.vector(property, glm::dvec3(property == "Lcl Scaling" ? 1 : 0));
    const auto is_allowed = [&](double time) { return limits.allow(motion.value_at(time, saved)); };
    if (!std::ranges::all_of(motion.keyframe_times(), is_allowed)) {
        report_passed_limit(model, reading);
    }
}

bool has_no_effect(const Object& object, std::string_view property) {
    if (object.type == "Model") {
        const Record* record = object.properties.find(property);
        return std::ranges::count(transform_properties(object), property,
                                  &TransformProperty::name) > 0 ||
               (record != nullptr && is_exporters_property(*record));
    }
    if (object.type == "NodeAttribute") {
        return kLensProperties.contains(property) || property == "FocusDistance";
    }
    // A geometry repeats the keyframes of its blend shapes for programs that read FBX 6.
    return object.type == "Geometry" || object.type == "AnimationLayer" ||
           !kReadSources.contains(object.type);
}

}  // namespace

void report_unread_objects(Reading& reading) {
    for (const Object& object : reading.graph.objects()) {
        if (object.type == "Constraint" && object.properties.integer("Active", 1) != 0) {
            report_constraint(object, reading);
        } else if (!kIdleObjects.contains(object.type)) {
            report_object(object, reading);
        }
    }
    report_driven_properties(reading);
    for (std::uint32_t node = 0; node < reading.models.size(); ++node) {
        check_saved_limits(node, reading);
    }
    std::set<const Object*> seen;
    for (const Object* model : reading.models) {
        const std::vector<const Object*> meshes = model->sources_of("Geometry", "Mesh");
        if (!meshes.empty() && seen.insert(meshes.front()).second) {
            report_mesh(*meshes.front()->record, model->name, reading);
        }
        if (meshes.size() > 1) {
            reading.omit_kind("a node's second mesh", model->name, "give it a node of its own");
        }
    }
}

void report_unread_animation(const TakeCurves& curves, Reading& reading) {
    std::set<std::pair<const Object*, std::string_view>> channels;
    for (const ChannelSource& source : reading.channel_sources) {
        channels.emplace(source.object, source.property);
    }
    for (const auto& [target, motion] : curves.properties) {
        const auto& [object, property] = target;
        check_animated_limits(*object, property, motion, reading);
        if (has_no_effect(*object, property) || channels.contains(target) || !motion.varies()) {
            continue;
        }
        // A light or a camera often has no name but that of its node.
        const bool is_attribute = object->type == "NodeAttribute" && !object->targets.empty();
        reading.omit_kind(fmt::format("the animation of {}", last_part(property)),
                          (is_attribute ? object->targets[0].object : object)->name,
                          "remove it, and change the value in the game");
    }
}

}  // namespace kiln::formats::fbx
