#include "formats/maya/binary/attribute_data.h"

#include <fmt/format.h>

#include <iterator>

#include "formats/maya/binary/mesh_data.h"
#include "formats/maya/node_commands.h"
#include "formats/maya/reference_edits.h"

namespace kiln::formats::maya {
namespace {

using enum Encoding;
using Names = std::map<std::string_view, std::string_view>;

/// With this flag, the size of the array comes before any values.
constexpr std::uint8_t kHasSize = 0x08;

constexpr std::size_t kMatrixSize = 16 * sizeof(double);

const Names kComponents{{"CMDV", "vtx"}, {"CMDE", "e"}, {"CMDF", "f"}, {"CMDM", "map"}};

const Names kAddedTypes{{"aBOL", "bool"},    {"aENM", "enum"},    {"aSI1", "short"},
                        {"aLI1", "long"},    {"aLI2", "long2"},   {"aLI3", "long3"},
                        {"aFLT", "float"},   {"aFL2", "float2"},  {"aFL3", "float3"},
                        {"aDBL", "double"},  {"aDB2", "double2"}, {"aDB3", "double3"},
                        {"aMSG", "message"}, {"aTIM", "time"},    {"aCPD", "compound"}};

enum AddedFlags : std::uint32_t { kHasParent = 0x20, kIsHidden = 0x2000, kHasNiceName = 0x8000 };

void copy_number(std::string_view& from, std::string& to) {
    append<double>(to, take<std::int32_t>(from));
}

/// Returns the values after their count, as Maya ASCII has an array.
template <class Number>
std::string counted(std::string_view data, std::size_t numbers_per_item) {
    const std::size_t count = data.size() / (sizeof(Number) * numbers_per_item);
    std::string values;
    append(values, static_cast<Number>(count));
    return values.append(data);
}

/// Each vertex has a count, and as many pairs of a joint and its weight.
std::string skin_weights(std::string_view data) {
    std::string values;
    values.reserve(data.size() * 3 / 2);
    while (!data.empty()) {
        auto count = take<std::uint32_t>(data);
        for (append<double>(values, count); count > 0; --count) {
            copy_number(data, values);
            values += take_bytes(data, sizeof(double));
        }
    }
    return values;
}

/// Rewrites a curve. It has its degree, spans and form, whether it has weights, its dimension, its
/// knots, and its points.
std::string nurbs_curve(std::string_view data) {
    std::string values;
    for (int field = 0; field < 3; ++field) {
        copy_number(data, values);
    }
    append<double>(values, take<std::uint8_t>(data));
    copy_number(data, values);
    const auto knots = take<std::uint32_t>(data);
    append<double>(values, knots);
    values += take_bytes(data, knots * sizeof(double));
    copy_number(data, values);
    return values.append(data);
}

/// Rewrites the edits to a reference, which hold the same words as in Maya ASCII.
class EditWriter {
public:
    explicit EditWriter(std::string_view data) : data_(data) {}

    /// The lists come in two runs, each after its length.
    std::optional<std::string> write() {
        copy_strings(1);
        while (!data_.empty()) {
            for (auto lists = take<std::uint32_t>(data_); lists > 0; --lists) {
                copy_strings(1);
                for (std::uint32_t edits = copy_integer(); edits > 0; --edits) {
                    if (!copy_edit()) {
                        return std::nullopt;
                    }
                }
            }
        }
        return std::move(text_);
    }

private:
    bool copy_edit() {
        switch (copy_integer()) {
            case kParentEdit:
            case kSetAttributeEdit:
            case kDisconnectEdit: copy_strings(3); return true;
            case kConnectEdit: copy_strings(copy_integer() == kBothEnds ? 6 : 4); return true;
            case kRelationshipEdit:
                copy_strings(2);
                copy_strings(copy_integer());
                copy_integer();
                return true;
            default: return false;
        }
    }

    std::uint32_t copy_integer() {
        const auto number = take<std::uint32_t>(data_);
        fmt::format_to(std::back_inserter(text_), "{} ", number);
        return number;
    }

    void copy_strings(std::uint32_t count) {
        for (; count > 0; --count) {
            text_ += '"';
            for (const char letter : take_string(data_)) {
                text_.append(letter == '"' || letter == '\\' ? 1 : 0, '\\') += letter;
            }
            text_ += "\" ";
        }
    }

    std::string_view data_;
    std::string text_;
};

/// Each kind of component has ranges, of which one that starts below 0 means all.
std::optional<std::string> component_list(std::string_view data) {
    std::string list;
    std::size_t count = 0;
    for (auto kinds = take<std::uint32_t>(data); kinds > 0; --kinds) {
        const auto kind = kComponents.find(take_bytes(data, 4));
        if (kind == kComponents.end()) {
            return std::nullopt;
        }
        for (auto ranges = take<std::uint32_t>(data); ranges > 0; --ranges, ++count) {
            const auto first = take<std::int32_t>(data);
            const auto last = take<std::int32_t>(data);
            list.append(" \"").append(kind->second).append("[");
            list += first < 0 ? "*" : std::to_string(first);
            list += first < 0 || first == last ? "" : ":" + std::to_string(last);
            list += "]\"";
        }
    }
    return std::to_string(count) + list;
}

class DataReader {
public:
    DataReader(Graph& graph, const Node& node, const BinaryFormat& format)
        : graph_(graph), node_(node), format_(format) {}

    Values read(std::string_view type, std::string_view attribute, std::string_view data) {
        if (type == "DBLE" || type == "CMPD") {
            return read_doubles(attribute, data);
        }
        if (type == "DBL2" || type == "DBL3" || type == "DBL4" ||
            (type == "MATR" && data.size() == kMatrixSize)) {
            return {data, kDoubles};
        }
        if (type == "FLT2" || type == "FLT3") {
            return {data, kFloats};
        }
        if (type == "LNG2" || type == "LNG3") {
            return {data, kIntegers};
        }
        if (type == "SRT2" || type == "SRT3") {
            return {data, kShorts};
        }
        return type == "STR " ? Values{data, kStrings} : read_structure(type, data);
    }

private:
    Values keep(std::optional<std::string> bytes, Encoding encoding) {
        return bytes ? Values{graph_.keep(std::move(*bytes)), encoding} : Values{"?", kUnknown};
    }

    Values read_structure(std::string_view type, std::string_view data) {
        if (type == "CMP#") {
            return keep(component_list(data), kText);
        }
        if (type == "I32#") {
            return keep(counted<std::int32_t>(data, 1), kIntegers);
        }
        if (type == "DBL#" || type == "VEC#") {
            return keep(counted<double>(data, type == "VEC#" ? 3 : 1), kDoubles);
        }
        if (type == "PNT#") {
            return keep(counted<double>(data, 4), kDoubles);
        }
        if (type == "NRBC") {
            return keep(nurbs_curve(data), kDoubles);
        }
        if (type == "ATAL") {
            take<std::uint32_t>(data);
            return {data, kStrings};
        }
        return keep(type == "REFE" ? EditWriter(data).write() : std::nullopt, kText);
    }

    /// Times and skin weights have the tag of doubles too.
    Values read_doubles(std::string_view attribute, std::string_view data) {
        if (node_.type.starts_with("animCurveT") && attribute.starts_with("ktv[")) {
            return keep(node_.type != "animCurveTT" ? std::optional(timed(data, sizeof(double)))
                                                    : std::nullopt,
                        kDoubles);
        }
        if (node_.type == "time" && attribute == "o") {
            return keep(timed(data, 0), kDoubles);
        }
        if (node_.type == "skinCluster" && attribute.ends_with("].w")) {
            return keep(skin_weights(data), kDoubles);
        }
        return {data, data.size() % sizeof(double) == 0 ? kDoubles : kUnknown};
    }

    /// Turns ticks into frames, where a value of `value_size` bytes follows each time.
    std::string timed(std::string_view data, std::size_t value_size) const {
        const Clock& clock = format_.clock;
        std::string values;
        while (!data.empty()) {
            const double ticks = clock.is_wide ? static_cast<double>(take<std::int64_t>(data))
                                               : take<std::int32_t>(data);
            append(values, ticks * format_.units->frame_rate / clock.ticks_per_second);
            values += take_bytes(data, value_size);
        }
        return values;
    }

    Graph& graph_;
    const Node& node_;
    const BinaryFormat& format_;
};

/// Up to Maya 2011 the flags have two bytes, and a count whose first two are zero follows them.
std::uint32_t take_added_flags(std::string_view& data) {
    std::string_view ahead = data;
    const bool is_narrow = (take<std::uint32_t>(ahead) & 0xFFFF) == 0;
    return is_narrow ? take<std::uint16_t>(data) : take<std::uint32_t>(data);
}

/// Removes the list of data types that an attribute takes, and returns the name of its type.
std::string_view take_added_type(std::string_view id, std::string_view& data) {
    take<std::uint32_t>(data);
    const std::string_view first = data.substr(0, 4);
    if (id == "aTYP" || id == "aMSG" || id == "aTIM") {
        take_bytes(data, id == "aTIM" ? 8 : 4);
    } else {
        take_bytes(data, std::size_t{take<std::uint32_t>(data)} * 4);
    }
    if (id == "aTYP") {
        return first == "STR " ? "string" : "data";
    }
    return kAddedTypes.at(id);
}

}  // namespace

void set_binary_attribute(Graph& graph, Node& node, const Chunk& chunk,
                          const BinaryFormat& format) {
    std::string_view data = chunk.data;
    const std::string_view attribute = take_string(data);
    if ((take<std::uint8_t>(data) & kHasSize) != 0) {
        take<std::uint32_t>(data);
    }
    if (data.empty()) {
        return;
    }
    if (chunk.tag == "MESH" && node.type == "mesh") {
        set_mesh_data(graph, node, data, *format.units);
        return;
    }
    set_attribute(graph, node, attribute,
                  DataReader(graph, node, format).read(chunk.tag, attribute, data),
                  chunk.tag == "REFE" ? *format.working_units : *format.units);
}

bool add_binary_attribute(Node& node, std::string_view data) {
    const std::string_view id = take_bytes(data, 4);
    const std::uint32_t flags = take_added_flags(data);
    std::string_view last = data.substr(data.size() - std::min<std::size_t>(data.size(), 12));
    const bool has_default = last.size() == 12 && take_bytes(last, 4) == "DBLE";
    if (id != "aTYP" && !kAddedTypes.contains(id)) {
        return !has_default || (flags & kIsHidden) != 0;
    }
    AddedAttribute added{.type = std::string(take_added_type(id, data)),
                         .is_hidden = (flags & kIsHidden) != 0};
    added.name = take_string(data);
    const std::string_view short_name = take_string(data);
    for (const std::uint32_t flag : {kHasParent, kHasNiceName}) {
        const std::string_view name = (flags & flag) != 0 ? take_string(data) : "";
        if ((flags & kHasParent) != 0 && !name.empty() && node.added_schema.contains(name)) {
            added.parent = name;
        }
    }
    added.choices = id == "aENM" ? take_string(data) : "";
    add_attribute(node, std::move(added), short_name, has_default ? take<double>(last) : 0);
    return true;
}

}  // namespace kiln::formats::maya
