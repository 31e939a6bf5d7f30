#include "formats/maya/graph/schema.h"

#include <algorithm>

#include "formats/maya/graph/schema_entries.h"
#include "formats/maya/modeling/modifier.h"

namespace kiln::formats::maya {
namespace {

using enum Unit;

const Entries kEveryNode{{"nodeState", "nds"},
                         {"attributeAliasList", "aal", kData},
                         {"visibility", "v", kPlain, kOne},
                         {"lodVisibility", "lodv", kPlain, kOne},
                         {"overrideEnabled", "ove"},
                         {"overrideVisibility", "ovv", kPlain, kOne},
                         {"intermediateObject", "io"},
                         {"drawOverride", "do", kData},
                         {"matrix", "m", kData},
                         {"inverseMatrix", "im", kData},
                         {"worldMatrix", "wm", kData},
                         {"worldInverseMatrix", "wim", kData},
                         {"parentMatrix", "pm", kData},
                         {"parentInverseMatrix", "pim", kData},
                         {"instObjGroups", "iog", kData}};

const Entries kTransform{{"translate?", "t?", kLength},
                         {"rotate?", "r?", kAngle},
                         {"scale?", "s?", kPlain, kOne},
                         {"shear?", "sh?", kPlain, {}, {"XY", "XZ", "YZ"}},
                         {"rotateOrder", "ro"},
                         {"rotateAxis?", "ra?", kAngle},
                         {"rotatePivot?", "rp?", kLength},
                         {"rotatePivotTranslate?", "rpt?", kLength},
                         {"scalePivot?", "sp?", kLength},
                         {"scalePivotTranslate?", "spt?", kLength},
                         {"inheritsTransform", "it", kPlain, kOne},
                         {"offsetParentMatrix", "opm", kData}};

const Entries kLimits{
    {"minTrans?Limit", "mt?l", kLength, glm::dvec3(-1), kAxes, "mntl"},
    {"maxTrans?Limit", "xt?l", kLength, kOne, kAxes, "mxtl"},
    {"minRot?Limit", "mr?l", kAngle, glm::dvec3(-0.785398163397448), kAxes, "mnrl"},
    {"maxRot?Limit", "xr?l", kAngle, glm::dvec3(0.785398163397448), kAxes, "mxrl"},
    {"minScale?Limit", "ms?l", kPlain, glm::dvec3(-1), kAxes, "mnsl"},
    {"maxScale?Limit", "xs?l", kPlain, kOne, kAxes, "mxsl"},
    {"minTrans?LimitEnable", "mt?e", kPlain, {}, kAxes, "mtle"},
    {"maxTrans?LimitEnable", "xt?e", kPlain, {}, kAxes, "xtle"},
    {"minRot?LimitEnable", "mr?e", kPlain, {}, kAxes, "mrle"},
    {"maxRot?LimitEnable", "xr?e", kPlain, {}, kAxes, "xrle"},
    {"minScale?LimitEnable", "ms?e", kPlain, {}, kAxes, "msle"},
    {"maxScale?LimitEnable", "xs?e", kPlain, {}, kAxes, "xsle"}};

const Entries kJoint{{"jointOrient?", "jo?", kAngle},
                     {"inverseScale?", "is?", kPlain, kOne},
                     {"segmentScaleCompensate", "ssc", kPlain, kOne}};

const Entries kConstraint{{"targetParentMatrix", "tpm", kData},
                          {"targetWeight", "tw", kPlain, kOne},
                          {"targetTranslate?", "tt?", kLength},
                          {"targetRotatePivot?", "trp?", kLength},
                          {"targetRotateTranslate?", "trt?", kLength},
                          {"targetRotate?", "tr?", kAngle},
                          {"targetRotateOrder", "tro"},
                          {"targetJointOrient?", "tjo?", kAngle},
                          {"targetScale?", "ts?", kPlain, kOne},
                          {"targetOffsetTranslate?", "tot?", kLength},
                          {"targetOffsetRotate?", "tor?", kAngle},
                          {"constraintParentInverseMatrix", "cpim", kData},
                          {"constraintRotatePivot?", "crp?", kLength},
                          {"constraintRotateTranslate?", "crt?", kLength},
                          {"constraintRotateOrder", "cro"},
                          {"constraintJointOrient?", "cjo?", kAngle},
                          {"constraintTranslate?", "ct?", kLength},
                          {"constraintRotate?", "cr?", kAngle},
                          {"constraintScale?", "cs?"},
                          {"restTranslate?", "rst?", kLength},
                          {"restRotate?", "rr?", kAngle, {}, kAxes, "rsrr"},
                          {"restScale?", "rs?", kPlain, kOne},
                          {"enableRestPosition", "erp"},
                          {"interpType", "int", kPlain, kOne}};

const Entries kAim{{"aimVector?", "a?", kPlain, {1, 0, 0}},
                   {"upVector?", "u?", kPlain, {0, 1, 0}},
                   {"worldUpVector?", "wu?", kPlain, {0, 1, 0}},
                   {"worldUpMatrix", "wum", kData},
                   {"worldUpType", "wut", kPlain, glm::dvec3(3)},
                   {"offset?", "o?", kAngle},
                   {"twist", "tws", kAngle}};

const Entries kCurve{{"input", "i"},
                     {"output", "o"},
                     {"keyTimeValue", "ktv", kData},
                     {"tangentType", "tan", kPlain, glm::dvec3(9)},
                     {"weightedTangents", "wgt", kPlain, kOne},
                     {"keyTanInType", "kit"},
                     {"keyTanOutType", "kot"},
                     {"keyTanInX", "kix"},
                     {"keyTanInY", "kiy"},
                     {"keyTanOutX", "kox"},
                     {"keyTanOutY", "koy"},
                     {"preInfinity", "pre"},
                     {"postInfinity", "pst"},
                     {"rotationInterpolation", "roti", kPlain, kOne}};

const Entries kPairBlend{{"weight", "w", kPlain, kOne},
                         {"inTranslate?1", "it?1", kLength},
                         {"inTranslate?2", "it?2", kLength},
                         {"inRotate?1", "ir?1", kAngle},
                         {"inRotate?2", "ir?2", kAngle},
                         {"outTranslate?", "ot?"},
                         {"outRotate?", "or?"},
                         {"translate?Mode", "t?m"},
                         {"rotateMode", "rm"},
                         {"rotateOrder", "ro"},
                         {"rotInterpolation", "ri"}};

const Entries kMesh{{"inMesh", "i", kData},
                    {"outMesh", "o", kData},
                    {"worldMesh", "w", kData},
                    {"vrts", "vt", kData},
                    {"pnts", "pt", kData},
                    {"pnt?", "p?", kData, {}, {"x", "y", "z"}},
                    {"edge", "ed", kData},
                    {"face", "fc", kData},
                    {"normals", "n", kData},
                    {"uvSetPoints", "uvsp", kData},
                    {"uvSetName", "uvsn", kData},
                    {"colorSetPoints", "clsp", kData},
                    {"colorName", "clsn", kData},
                    {"representation", "rprt", kData},
                    {"tweakLocation", "twl", kData},
                    {"objectGroups", "og", kData},
                    {"objectGrpCompList", "gcl", kData},
                    {"objectGroupId", "gid", kData},
                    {"doubleSided", "ds", kPlain, kOne},
                    {"opposite", "op"},
                    {"displaySmoothMesh", "dsm"},
                    {"creaseData", "cd", kData},
                    {"creaseVertexData", "cvd", kData},
                    {"holeFaceData", "hfd", kData}};

const Entries kDeformer{{"inputGeometry", "ig", kData},
                        {"outputGeometry", "og", kData},
                        {"groupId", "gi", kData},
                        {"envelope", "en", kPlain, kOne},
                        {"componentTagExpression", "gtg", kData}};

const Entries kSkin{{"weights", "w", kData},
                    {"matrix", "ma", kData},
                    {"bindPreMatrix", "pm", kData},
                    {"geomMatrix", "gm", kData},
                    {"skinningMethod", "skm"},
                    {"blendWeights", "bw", kData},
                    {"normalizeWeights", "nw", kPlain, kOne}};

const Entries kBlendShape{{"weight", "w"},
                          {"inputGeomTarget", "igt", kData},
                          {"inputPointsTarget", "ipt", kData},
                          {"inputComponentsTarget", "ict", kData},
                          {"targetWeights", "tw", kData},
                          {"baseWeights", "bw", kData},
                          {"origin", "or", kPlain, kOne},
                          {"directoryWeight", "dwgh", kPlain, kOne},
                          {"directoryVisibility", "dvs", kPlain, kOne},
                          {"targetVisibility", "tgvs", kPlain, kOne},
                          {"postDeformersMode", "pdm"},
                          {"interpolation", "itp"}};

/// These change no mesh. Any attribute that a node of history lacks here gives `NeedsMaya`.
const Entries kWithoutEffect{{"caching", "cch"}, {"isHistoricallyInteresting", "ihi"}};

/// The prefix only names groups of parts.
const Entries kPrimitive{{"output", "out", kData},
                         {"axis?", "ax?", kLength, {0, 1, 0}},
                         {"heightBaseline", "hbl"},
                         {"componentTagCreate", "ctc"},
                         {"componentTagPrefix", "pfx", kData}};
const Entries kRound{{"radius", "r", kLength, kOne},
                     {"height", "h", kLength, glm::dvec3(2)},
                     {"subdivisionsAxis", "sa", kPlain, glm::dvec3(20)},
                     {"subdivisionsHeight", "sh", kPlain, kOne},
                     {"subdivisionsCaps", "sc", kPlain, {}, {}, {}, "subdivisionsCap"},
                     {"roundCap", "rcp"},
                     {"createUVs", "cuv", kPlain, glm::dvec3(2)}};
const Entries kBox{{"width", "w", kLength, kOne},
                   {"height", "h", kLength, kOne},
                   {"depth", "d", kLength, kOne},
                   {"subdivisionsWidth", "sw", kPlain, kOne},
                   {"subdivisionsHeight", "sh", kPlain, kOne},
                   {"subdivisionsDepth", "sd", kPlain, kOne},
                   {"createUVs", "cuv", kPlain, glm::dvec3(3)}};
const Entries kPlane{{"subdivisionsWidth", "sw", kPlain, glm::dvec3(10)},
                     {"subdivisionsHeight", "sh", kPlain, glm::dvec3(10)},
                     {"createUVs", "cuv", kPlain, kOne}};

const Entries kCamera{
    {"focalLength", "fl", kPlain, glm::dvec3(35)},
    {"?FilmAperture",
     "?fa",
     kPlain,
     {1.41732, 0.94488, 0},
     {"horizontal", "vertical"},
     "cap",
     "cameraAperture"},
    {"nearClipPlane", "ncp", kLength, glm::dvec3(0.1)},
    {"farClipPlane", "fcp", kLength, glm::dvec3(10000)},
    {"?FilmOffset", "?fo", kPlain, {}, {"horizontal", "vertical"}, "fio", "filmOffset"},
    {"orthographic", "o"},
    {"orthographicWidth", "ow", kLength, glm::dvec3(10)}};
const Entries kLight{{"color?", "c?", kPlain, kOne, kRgb, "cl"},
                     {"intensity", "in", kPlain, kOne},
                     {"coneAngle", "ca", kAngle, glm::dvec3(0.698131700797732)},
                     {"penumbraAngle", "pa", kAngle},
                     {"decayRate", "de"}};

/// Each type has these attributes besides `kEveryNode`.
const TypeEntries kTypes{
    {"transform", {kTransform, kLimits}},
    {"joint", {kTransform, kLimits, kJoint}},
    {"parentConstraint",
     {kConstraint,
      {{"targetScaleCompensate", "tsc", kPlain, kOne},
       {"targetInverseScale?", "tis?", kPlain, kOne}}}},
    {"pointConstraint", {kConstraint, {{"offset?", "o?", kLength}}}},
    {"orientConstraint", {kConstraint, {{"offset?", "o?", kAngle}}}},
    {"scaleConstraint",
     {kConstraint, {{"offset?", "o?", kPlain, kOne}, {"constraintScaleCompensate", "tsc"}}}},
    {"lookAt", {kTransform, kLimits, kConstraint, kAim}},
    {"ikHandle",
     {{{"startJoint", "hsj", kData},
       {"endEffector", "hee", kData},
       {"ikBlend", "ikb", kPlain, kOne}}}},
    {"animCurve", {kCurve}},
    {"pairBlend", {kPairBlend}},
    {"character",
     {{{"unitlessValues", "uv"},
       {"linearValues", "lv", kLength},
       {"angularValues", "av", kAngle},
       {"clipEvaluate", "cer", kData}}}},
    {"unitConversion",
     {{{"input", "i"}, {"output", "o"}, {"conversionFactor", "cf", kPlain, kOne}}}},
    {"blendWeighted", {{{"input", "i"}, {"output", "o"}, {"weight", "w", kPlain, kOne}}}},
    {"reverse", {{{"input?", "i?"}, {"output?", "o?"}}}},
    {"multiplyDivide",
     {{{"input1?", "i1?"},
       {"input2?", "i2?", kPlain, kOne},
       {"output?", "o?"},
       {"operation", "op", kPlain, kOne}}}},
    {"multMatrix", {{{"matrixIn", "i", kData}, {"matrixSum", "o", kData}}}},
    {"time", {{{"outTime", "o"}}}},
    {"mesh", {kMesh}},
    {"groupParts", {kDeformer, {{"inputComponents", "ic", kData}}}},
    {"transformGeometry", {kDeformer, {{"transform", "txf", kData}, {"invertTransform", "itf"}}}},
    {"tweak",
     {kDeformer,
      {{"vertex", "vt", kData}, {"?Vertex", "v?", kData, {}, {"x", "y", "z"}, "vertexXyz"}}}},
    {"skinCluster", {kDeformer, kSkin}},
    {"blendShape", {kDeformer, kBlendShape}},
    {"polyCube", {kWithoutEffect, kPrimitive, kBox}},
    {"polyPlane", {kWithoutEffect, kPrimitive, kBox, kPlane}},
    {"polyCylinder", {kWithoutEffect, kPrimitive, kRound}},
    {"polyCone", {kWithoutEffect, kPrimitive, kRound}},
    {"polySphere",
     {kWithoutEffect, kPrimitive, kRound, {{"subdivisionsHeight", "sh", kPlain, glm::dvec3(20)}}}},
    {"polyTorus",
     {kWithoutEffect,
      kPrimitive,
      kRound,
      {{"subdivisionsHeight", "sh", kPlain, glm::dvec3(20)},
       {"sectionRadius", "sr", kLength, glm::dvec3(0.5)},
       {"twist", "tw", kAngle},
       {"createUVs", "cuv", kPlain, kOne}}}},
    {"polyPipe",
     {kWithoutEffect,
      kPrimitive,
      kRound,
      {{"thickness", "t", kLength, glm::dvec3(0.5)}, {"createUVs", "cuv", kPlain, kOne}}}},
    {"polyPyramid",
     {kWithoutEffect,
      kPrimitive,
      kRound,
      {{"numberOfSides", "ns", kPlain, glm::dvec3(4)}, {"sideLength", "w", kLength, kOne}}}},
    {"polyPrism",
     {kWithoutEffect,
      kPrimitive,
      kRound,
      {{"numberOfSides", "ns", kPlain, glm::dvec3(3)},
       {"length", "l", kLength, glm::dvec3(2)},
       {"sideLength", "w", kLength, kOne}}}},
    {"polyHelix",
     {kWithoutEffect,
      kPrimitive,
      kRound,
      {{"coils", "c", kPlain, glm::dvec3(3)},
       {"width", "w", kLength, glm::dvec3(2)},
       {"radius", "r", kLength, glm::dvec3(0.4)},
       {"direction", "d", kPlain, kOne},
       {"subdivisionsAxis", "sa", kPlain, glm::dvec3(8)},
       {"subdivisionsCoil", "sco", kPlain, glm::dvec3(50)}}}},
    {"polyUnite",
     {kWithoutEffect,
      {{"inputPoly", "ip", kData},
       {"inputMat", "im", kData},
       {"output", "out", kData},
       {"mergeUVSets", "muv", kPlain, kOne}}}},
    {"polySeparate",
     {kWithoutEffect,
      {{"inputPoly", "ip", kData},
       {"output", "out", kData},
       {"icount", "ic"},
       {"remShells", "rs", kData},
       {"inPlace", "inp"},
       {"userSpecifiedShells", "uss"},
       {"startFace", "sf"},
       {"endFace", "ef"}}}},
    {"nurbsCurve",
     {{{"create", "cr", kData}, {"cached", "cc", kData}, {"controlPoints", "cp", kData}}}},
    {"camera", {kCamera}},
    {"light", {kLight}},
    {"shadingEngine",
     {{{"surfaceShader", "ss", kData},
       {"displacementShader", "ds", kData},
       {"volumeShader", "vs", kData},
       {"dagSetMembers", "dsm", kData}}}},
    {"uvChooser", {{{"uvSets", "uvs", kData}}}},
    {"displayLayer", {}},
    {"script", {{{"before", "b", kData}}}},
    {"reference", {{{"edits", "ed", kData}, {"placeHolderList", "phl"}}}}};

std::string with_part(std::string_view pattern, std::string_view part) {
    std::string name(pattern);
    return name.replace(name.find('?'), 1, part);
}

/// "X" is "x" in a short name, "XY" is "xy", and "horizontal" is "h".
std::string abbreviated(std::string_view part) {
    std::string letters(part.substr(0, part.size() > 2 ? 1 : 2));
    std::ranges::transform(letters, letters.begin(),
                           [](char it) { return static_cast<char>(it | 0x20); });
    return letters;
}

void add(const Entry& entry, Schema& schema) {
    const bool has_parts = entry.name.find('?') != std::string_view::npos;
    AttributeInfo info{.name = has_parts ? with_part(entry.name, "") : std::string(entry.name),
                       .unit = entry.unit,
                       .absent = entry.absent};
    info.part_count = has_parts ? 3 - static_cast<int>(std::ranges::count(entry.parts, "")) : 0;
    const std::string whole =
        has_parts ? with_part(entry.short_name, "") : std::string(entry.short_name);
    schema[info.name] = info;
    schema[entry.whole_name.empty() ? info.name : std::string(entry.whole_name)] = info;
    schema[entry.whole_short_name.empty() ? whole : std::string(entry.whole_short_name)] = info;
    for (info.part = 0; info.part < info.part_count; ++info.part) {
        schema[with_part(entry.name, entry.parts[info.part])] = info;
        schema[with_part(entry.short_name, abbreviated(entry.parts[info.part]))] = info;
    }
}

std::map<std::string_view, Schema> make_schemas() {
    std::map<std::string_view, Schema> schemas;
    for (const Entry& entry : kEveryNode) {
        add(entry, schemas[""]);
    }
    TypeEntries types = shading_entries();
    types.merge(modifier_entries());
    types.insert(kTypes.begin(), kTypes.end());
    for (const auto& [type, groups] : types) {
        Schema& schema = schemas[type] = schemas[""];
        for (const Entries& group : groups) {
            std::ranges::for_each(group, [&](const Entry& it) { add(it, schema); });
        }
    }
    return schemas;
}

/// Returns the type whose attributes this one has.
std::string_view family_of(std::string_view type) {
    if (type.starts_with("animCurve")) {
        return "animCurve";
    }
    if (type == "pointLight" || type == "directionalLight" || type == "spotLight" ||
        type == "areaLight") {
        return "light";
    }
    return is_plain_transform(type) && type != "joint" && type != "lookAt" ? "transform" : type;
}

}  // namespace

const Schema& schema_of(std::string_view type) {
    static const std::map<std::string_view, Schema> kSchemas = make_schemas();
    const auto found = kSchemas.find(family_of(type));
    return found != kSchemas.end() ? found->second : kSchemas.at("");
}

bool is_plain_transform(std::string_view type) {
    return type == "transform" || type == "joint" || type == "lodGroup" || type == "dagContainer" ||
           type == "fosterParent" || type == "lookAt";
}

}  // namespace kiln::formats::maya
