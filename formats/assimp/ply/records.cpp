#include "formats/assimp/ply/records.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "formats/assimp/words.h"
#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats::ply {
namespace {

NumberType type_named(std::string_view name) {
    static const std::map<std::string_view, NumberType> kTypes{{"char", {1, true}},
                                                               {"int8", {1, true}},
                                                               {"uchar", {1}},
                                                               {"uint8", {1}},
                                                               {"short", {2, true}},
                                                               {"int16", {2, true}},
                                                               {"ushort", {2}},
                                                               {"uint16", {2}},
                                                               {"int", {4, true}},
                                                               {"int32", {4, true}},
                                                               {"uint", {4}},
                                                               {"uint32", {4}},
                                                               {"int64", {8, true}},
                                                               {"uint64", {8}},
                                                               {"float", {4, true, true}},
                                                               {"float32", {4, true, true}},
                                                               {"double", {8, true, true}},
                                                               {"float64", {8, true, true}}};
    if (!kTypes.contains(name)) {
        throw_damaged("a property has no known type");
    }
    return kTypes.at(name);
}

/// Checks a count of things, each of which takes at least a byte of the file.
std::size_t to_count(double number, std::size_t bytes) {
    if (const bool fits = number >= 0 && number <= static_cast<double>(bytes); !fits) {
        throw_cut_short();
    }
    return static_cast<std::size_t>(number);
}

Property read_property(std::string_view line) {
    Property property;
    std::string_view type = take_word(line);
    if (type == "list") {
        property.count_type = type_named(take_word(line));
        type = take_word(line);
    }
    property.type = type_named(type);
    property.name = take_word(line);
    return property;
}

double take_number(const NumberType& type, Header::Encoding encoding, std::string_view& data) {
    if (encoding == Header::Encoding::kAscii) {
        return require_number(take_word(data));
    }
    if (data.size() < type.size) {
        throw_cut_short();
    }
    std::uint64_t bits = 0;
    for (std::size_t at = 0; at < type.size; ++at) {
        const std::size_t place =
            encoding == Header::Encoding::kBigEndian ? at : type.size - 1 - at;
        bits = bits << 8 | static_cast<unsigned char>(data[place]);
    }
    data.remove_prefix(type.size);
    if (type.is_float) {
        return type.size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                              : std::bit_cast<double>(bits);
    }
    const std::size_t unused = 64 - 8 * type.size;
    return type.is_signed ? static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused)
                          : static_cast<double>(bits);
}

}  // namespace

Header read_header(Bytes file) {
    const std::string_view text = text_of(file);
    std::string_view rest = text;
    if (!lowercase(trimmed(take_any_line(rest))).ends_with("ply")) {
        throw FormatError("the file is not a PLY mesh; export it again");
    }
    Header header;
    while (!rest.empty()) {
        std::string_view line = take_any_line(rest);
        const std::string_view keyword = take_word(line);
        if (keyword == "end_header") {
            header.body = rest;
            return header;
        }
        if (keyword == "format" && !trimmed(line).starts_with("ascii")) {
            header.encoding = trimmed(line).starts_with("binary_big")
                                  ? Header::Encoding::kBigEndian
                                  : Header::Encoding::kLittleEndian;
        } else if (keyword == "element") {
            header.elements.push_back({std::string(take_word(line)),
                                       to_count(require_number(take_word(line)), text.size())});
        } else if (keyword == "property" && !header.elements.empty()) {
            header.elements.back().properties.push_back(read_property(line));
        } else if (keyword == "comment" && lowercase(take_word(line)) == "texturefile") {
            header.texture_files.emplace_back(trimmed(line));
        }
    }
    throw_cut_short();
}

void take_records(const Element& element, Header& header,
                  const std::function<void(const Record&)>& visit) {
    const bool is_ascii = header.encoding == Header::Encoding::kAscii;
    Record record(element.properties.size());
    for (std::size_t index = 0; index < element.count && !record.empty(); ++index) {
        // An ASCII record is a line. Exporters add values that the header lacks, and drop empty
        // lists.
        std::string_view line;
        while (is_ascii && line.empty() && !header.body.empty()) {
            line = trimmed(take_any_line(header.body));
        }
        std::string_view& data = is_ascii ? line : header.body;
        for (std::size_t at = 0; at < record.size(); ++at) {
            const Property& property = element.properties[at];
            double count = 1;
            if (property.count_type.size > 0) {
                const bool is_dropped =
                    is_ascii && at > 0 && line.empty() && element.name == "vertex";
                count = is_dropped ? 0 : take_number(property.count_type, header.encoding, data);
            }
            record[at].resize(to_count(count, data.size()));
            std::ranges::generate(
                record[at], [&] { return take_number(property.type, header.encoding, data); });
        }
        visit(record);
    }
}

}  // namespace kiln::formats::ply
