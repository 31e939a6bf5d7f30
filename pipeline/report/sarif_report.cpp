#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "pipeline/os/folder.h"
#include "pipeline/report/ci_reports.h"

namespace kiln::pipeline {
namespace {

using nlohmann::json;

std::string uri_of(const std::string& path) {
    std::string uri;
    for (const char letter : path) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_plain = std::isalnum(byte) != 0 ||
                              std::string_view("/-._~").find(letter) != std::string_view::npos;
        uri += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return uri;
}

/// In a message, brackets would make a link and braces a placeholder.
std::string as_plain_text(const std::string& message) {
    std::string text;
    for (const char letter : message) {
        text += letter == '[' || letter == ']' ? "\\" : "";
        text.append(letter == '{' || letter == '}' ? 2 : 1, letter);
    }
    return text;
}

json result_of(const Diagnostic& diagnostic, const std::string& root) {
    const std::string cell =
        diagnostic.sheet.empty() ? diagnostic.cell : diagnostic.sheet + "!" + diagnostic.cell;
    json result;
    result["ruleId"] = info(diagnostic.code).name;
    result["level"] = name_of(diagnostic.severity);
    result["message"]["text"] = as_plain_text(
        diagnostic.cell.empty() ? diagnostic.message : cell + ": " + diagnostic.message);
    json& place = result["locations"][0]["physicalLocation"];
    place["artifactLocation"]["uri"] = uri_of(os::normal_path(root + "/" + diagnostic.file));
    place["region"]["startLine"] = std::max(diagnostic.line, 1);
    return result;
}

}  // namespace

std::string sarif_report(const Outcome& outcome, const std::string& root) {
    json report;
    report["version"] = "2.1.0";
    report["$schema"] = "https://json.schemastore.org/sarif-2.1.0.json";
    json& run = report["runs"][0];
    run["tool"]["driver"]["name"] = "Kiln";
    for (const CodeInfo& code : all_codes()) {
        run["tool"]["driver"]["rules"].push_back({{"id", code.name}});
    }
    run["results"] = json::array();
    for (const Diagnostic& diagnostic : outcome.diagnostics) {
        run["results"].push_back(result_of(diagnostic, root));
    }
    return report.dump(-1, ' ', false, json::error_handler_t::replace) + "\n";
}

}  // namespace kiln::pipeline
