#include "formats/xlsx/xlsx_reader.h"

#include "formats/bytes/format_error.h"
#include "formats/xlsx/cells.h"
#include "formats/xlsx/rich_text.h"
#include "formats/xlsx/styles.h"

namespace kiln::formats {
namespace {

using Relationships = std::map<std::string, Relationship>;

/// Returns the first part of a type, or an empty text if there is none.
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

void read_shared_parts(Package& package, const Relationships& relationships, SharedParts& shared) {
    if (const std::string part = part_of_type(relationships, "sharedStrings"); package.has(part)) {
        SharedStringHandler handler(shared.strings);
        package.stream(part, handler);
    }
    if (const std::string part = part_of_type(relationships, "styles"); package.has(part)) {
        shared.formats = read_styles(package, part);
    }
}

struct ListedSheet {
    std::string name;
    std::string id;
};

/// Returns the worksheets, and notes in `shared` what holds for all of them.
std::vector<ListedSheet> read_main_part(Package& package, const std::string& part,
                                        SharedParts& shared) {
    std::vector<ListedSheet> sheets;
    ElementHandler handler([&](const XmlElement& element) {
        if (element.name() == "sheet") {
            sheets.push_back({decode_escapes(std::string(element.attribute("name").value_or(""))),
                              std::string(element.attribute("id").value_or(""))});
        } else if (element.name() == "calcPr") {
            shared.may_lack_results =
                is_set(element, "fullCalcOnLoad") ||
                (element.attribute("calcOnSave") && !is_set(element, "calcOnSave"));
        } else if (element.name() == "fileVersion") {
            shared.is_from_excel = element.attribute("appName") == "xl";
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
    SharedParts shared;
    const std::vector<ListedSheet> sheets = read_main_part(package, main, shared);
    if (sheets.empty()) {
        throw FormatError(
            "Kiln cannot read this kind of file; save it as \"Excel Workbook\" (.xlsx)");
    }
    Relationships relationships = package.relationships(main);
    read_shared_parts(package, relationships, shared);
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
