#include "tests/support/fbx_file.h"

#include <cmath>

namespace kiln::testing {
namespace {

using namespace std::string_literals;

std::int64_t ticks(double seconds) { return std::llround(seconds * 46186158000.0); }

FbxRecord property(const std::string& name, const std::string& type, std::vector<FbxValue> values) {
    values.insert(values.begin(), {name, type, ""s, "A"s});
    return {"P", std::move(values)};
}

}  // namespace

FbxRecord fbx_vector(const std::string& name, double x, double y, double z) {
    return property(name, "Vector3D", {x, y, z});
}
FbxRecord fbx_number(const std::string& name, double value) {
    return property(name, "double", {value});
}
FbxRecord fbx_choice(const std::string& name, int value) { return property(name, "enum", {value}); }

FbxRecord fbx_layer(const std::string& kind, const std::string& mapping, FbxRecords arrays,
                    int number) {
    const bool is_indexed = arrays.size() == 2 || kind == "Material";
    arrays.push_back({"MappingInformationType", {mapping}});
    arrays.push_back({"ReferenceInformationType", {is_indexed ? "IndexToDirect"s : "Direct"s}});
    return {"LayerElement" + kind, {number}, std::move(arrays)};
}

Reals fbx_shift(double x, double y, double z) {
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1};
}

FbxFile::FbxFile(FbxRecords settings, std::string program)
    : settings_(std::move(settings)), program_(std::move(program)) {
    settings_.push_back(fbx_number("UnitScaleFactor", 100));
}

FbxId FbxFile::add(const std::string& type, const std::string& name, const std::string& subtype,
                   FbxRecords properties, FbxRecords children) {
    const FbxId id = 1000 + std::ssize(objects_);
    children.push_back({"Properties70", {}, std::move(properties)});
    objects_.push_back({type, {id, FbxName{name, type}, subtype}, std::move(children)});
    return id;
}

void FbxFile::connect(FbxId source, FbxId target, const std::string& property) {
    connections_.push_back(property.empty() ? FbxRecord{"C", {"OO"s, source, target}}
                                            : FbxRecord{"C", {"OP"s, source, target, property}});
}

FbxId FbxFile::node(const std::string& name, FbxId parent, FbxRecords properties,
                    const std::string& subtype) {
    const FbxId id = add("Model", name, subtype, std::move(properties));
    connect(id, parent);
    return id;
}

FbxId FbxFile::mesh(FbxId node, const Reals& points, const Integers& faces, FbxRecords layers) {
    FbxRecord list{"Layer", {0}};
    for (const FbxRecord& layer : layers) {
        list.children.push_back(
            {"LayerElement", {}, {{"Type", {layer.name}}, {"TypedIndex", layer.values}}});
    }
    layers.insert(layers.end(), {{"Vertices", {points}}, {"PolygonVertexIndex", {faces}}, list});
    const FbxId id = add("Geometry", "", "Mesh", {}, std::move(layers));
    connect(id, node);
    return id;
}

FbxId FbxFile::skin(FbxId mesh, const std::string& type) {
    const FbxId id = add("Deformer", "", "Skin", {}, {{"SkinningType", {type}}});
    connect(id, mesh);
    return id;
}

void FbxFile::bind(FbxId skin, FbxId joint, std::array<double, 3> at, const Integers& points,
                   const Reals& weights) {
    const auto [x, y, z] = at;
    const FbxId id = add("Deformer", "", "Cluster", {},
                         {{"Indexes", {points}},
                          {"Weights", {weights}},
                          {"Transform", {fbx_shift(-x, -y, -z)}},
                          {"TransformLink", {fbx_shift(x, y, z)}}});
    connect(id, skin);
    connect(joint, id);
}

FbxId FbxFile::take(const std::string& name, double start, double stop) {
    last_stack_ = add("AnimationStack", name, "",
                      {property("LocalStart", "KTime", {ticks(start)}),
                       property("LocalStop", "KTime", {ticks(stop)})});
    return layer({});
}

FbxId FbxFile::layer(FbxRecords properties) {
    const FbxId id = add("AnimationLayer", "Layer", "", std::move(properties));
    connect(id, last_stack_);
    return id;
}

void FbxFile::animate(FbxId layer, FbxId object, const std::string& property,
                      const std::vector<std::pair<std::string, FbxCurve>>& components) {
    const FbxId node = add("AnimationCurveNode", property, "");
    connect(node, layer);
    connect(node, object, property);
    for (const auto& [component, curve] : components) {
        std::vector<std::int64_t> times;
        for (const double time : curve.seconds) {
            times.push_back(ticks(time));
        }
        FbxRecords arrays = curve.more;
        arrays.insert(arrays.end(),
                      {{"KeyTime", {times}},
                       {"KeyValueFloat", {curve.values}},
                       {"KeyAttrFlags", {Integers{curve.flags}}},
                       {"KeyAttrDataFloat", {curve.slopes}},
                       {"KeyAttrRefCount", {Integers{static_cast<int>(times.size())}}}});
        connect(add("AnimationCurve", "", "", {}, std::move(arrays)), node, "d|" + component);
    }
}

FbxId FbxFile::texture(FbxId node, const std::string& slot, const std::string& path) {
    const FbxId material = add("Material", "paint", "");
    const FbxId id = add("Texture", "file", "", {}, {{"RelativeFilename", {path}}});
    connect(material, node);
    connect(id, material, slot);
    return id;
}

FbxRecords FbxFile::records(int version) const {
    const FbxRecord info{
        "SceneInfo",
        {},
        {{"Properties70", {}, {property("LastSaved|ApplicationName", "KString", {program_})}}}};
    return {{"FBXHeaderExtension", {}, {{"FBXVersion", {version}}, info}},
            {"GlobalSettings", {}, {{"Properties70", {}, settings_}}},
            {"Objects", {}, objects_},
            {"Connections", {}, connections_}};
}

}  // namespace kiln::testing
