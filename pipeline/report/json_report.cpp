#include "pipeline/report/json_report.h"

#include <nlohmann/json.hpp>

namespace kiln::pipeline {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Diagnostic& diagnostic) {
    Json fields;
    const auto add = [&](const char* name, std::string_view value) {
        if (!value.empty()) {
            fields[name] = value;
        }
    };
    add("severity", name_of(diagnostic.severity));
    add("code", info(diagnostic.code).name);
    add("file", diagnostic.file);
    if (diagnostic.line > 0) {
        fields["line"] = diagnostic.line;
    }
    add("sheet", diagnostic.sheet);
    add("cell", diagnostic.cell);
    add("label", diagnostic.label);
    add("language", diagnostic.language);
    add("message", diagnostic.message);
    return fields;
}

}  // namespace

std::string json_report(const Outcome& outcome) {
    Json report;
    report["ok"] = outcome.ok();
    report["converted"] = outcome.converted.sorted();
    report["restored"] = only_restored(outcome);
    Json& diagnostics = report["diagnostics"] = Json::array();
    for (const Diagnostic& diagnostic : outcome.diagnostics) {
        diagnostics.push_back(describe(diagnostic));
    }
    return report.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string json_string(std::string_view text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace kiln::pipeline
