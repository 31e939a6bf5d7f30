#include "formats/xlsx/xlsx_reader.h"

#include "formats/bytes/format_error.h"
#include "formats/workbook/number_format.h"
#include "formats/xlsx/cells.h"
#include "formats/xlsx/rich_text.h"

namespace kiln::formats {
namespace {

using Relationships = std::map<std::string, Relationship>;

/// Empty if there is none.
std::string part_of_type(const Relationships& relationships, std::string_view type) {
    for (const auto& [id, relationship] : relationships) {
        if (relationship.type == type) {
            return relationship.part;
        }
    }
    return "";
}

class SharedStringHandler : public XmlHandler {
public:
    explicit SharedStringHandler(std::vector<std::string>& strings) : strings_(strings) {}

    void start(const XmlElement& element) override { text_.start(element.name()); }
    void text(std::string_view text) override { text_.add(text); }

    void end(std::string_view name) override {
        text_.end(name);
        if (name == "si") {
            strings_.push_back(text_.take());
        }
    }

private:
    std::vector<std::string>& strings_;
    RichText text_;
};

/// The formats come first. `cellStyleXfs` has `xf` elements too, and comes before `cellXfs`.
std::vector<CellType> read_number_types(Package& package, const std::string& part) {
    std::map<std::uint32_t, CellType> formats;
    std::vector<CellType> types;
    ElementHandler handler([&](const XmlElement& element) {
        const std::uint32_t id = parse_index(element.attribute("numFmtId").value_or("0"));
        if (element.name() == "numFmt") {
            formats.emplace(id,
                            type_of_number_format(element.attribute("formatCode").value_or("")));
        } else if (element.name() == "cellXfs") {
            types.clear();
        } else if (element.name() == "xf") {
            types.push_back(formats.contains(id) ? formats[id]
                                                 : type_of_built_in_format(static_cast<int>(id)));
        }
    });
    package.stream(part, handler);
    return types;
}

SharedParts read_shared_parts(Package& package, const Relationships& relationships) {
    SharedParts shared;
    if (const std::string part = part_of_type(relationships, "sharedStrings"); package.has(part)) {
        SharedStringHandler handler(shared.strings);
        package.stream(part, handler);
    }
    if (const std::string part = part_of_type(relationships, "styles"); package.has(part)) {
        shared.number_types = read_number_types(package, part);
    }
    return shared;
}

struct ListedSheet {
    std::string name;
    std::string id;
};

std::vector<ListedSheet> list_sheets(Package& package, const std::string& part) {
    std::vector<ListedSheet> sheets;
    ElementHandler handler([&](const XmlElement& element) {
        if (element.name() == "sheet") {
            sheets.push_back({decode_escapes(std::string(element.attribute("name").value_or(""))),
                              std::string(element.attribute("id").value_or(""))});
        }
    });
    if (part.ends_with(".xml")) {
        package.stream(part, handler);
    }
    return sheets;
}

}  // namespace

Workbook read_xlsx(Bytes file) {
    Package package(file);
    const std::string main = part_of_type(package.relationships(""), "officeDocument");
    const std::vector<ListedSheet> sheets = list_sheets(package, main);
    if (sheets.empty()) {
        throw FormatError(
            "Kiln cannot read this kind of file; save it as \"Excel Workbook\" (.xlsx)");
    }
    Relationships relationships = package.relationships(main);
    SharedParts shared = read_shared_parts(package, relationships);
    Workbook workbook;
    for (const auto& [name, id] : sheets) {
        if (!relationships.contains(id)) {
            throw_damaged("it lacks the worksheet " + name);
        }
        read_cells(package, relationships[id].part, shared, workbook.sheets.emplace_back(name));
    }
    return workbook;
}

}  // namespace kiln::formats
