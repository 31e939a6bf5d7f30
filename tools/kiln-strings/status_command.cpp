#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/kinds/text/exchange/status.h"
#include "pipeline/report/json_report.h"
#include "pipeline/report/terminal_report.h"
#include "tools/kiln-strings/commands.h"
#include "tools/kiln-strings/strings_project.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct StatusArguments {
    std::vector<std::string> languages;
    bool json = false;
    bool labels = false;
};

constexpr std::string_view kRow = "{:<10} {:>8} {:>8} {:>8} {:>8} {:>11}\n";

std::string json_list(std::vector<std::string> labels) {
    std::ranges::transform(labels, labels.begin(), json_string);
    return fmt::format("[{}]", fmt::join(labels, ","));
}

std::string as_json(const LanguageStatus& it) {
    return fmt::format(
        R"({{"language":{},"strings":{},"done":{},"missing":{},"stale":{},"faulty":{},"words_left":{}}})",
        json_string(it.language), it.strings, it.done(), json_list(it.missing), json_list(it.stale),
        json_list(it.faulty), it.words_left);
}

std::string as_row(const LanguageStatus& it, bool with_labels) {
    std::string lines = fmt::format(kRow, it.language, it.done(), it.missing.size(),
                                    it.stale.size(), it.faulty.size(), it.words_left);
    for (const auto& [state, labels] :
         {std::pair("missing", &it.missing), {"stale", &it.stale}, {"faulty", &it.faulty}}) {
        for (std::size_t index = 0; with_labels && index < labels->size(); ++index) {
            lines += fmt::format("  {:<8} {}\n", state, printable((*labels)[index]));
        }
    }
    return lines;
}

int print_status(const StatusArguments& arguments) {
    const StringsProject project;
    std::vector<std::string> parts;
    std::set<std::string> errors;
    for (const std::string& language : project.choose_languages(arguments.languages)) {
        const LanguageStatus status = find_status(project.strings, project.settings, language);
        parts.push_back(arguments.json ? as_json(status) : as_row(status, arguments.labels));
        for (const Diagnostic& error : status.other_errors) {
            errors.insert(list_diagnostics({&error, 1}, true));
        }
    }
    fmt::print(stderr, "{}", fmt::join(errors, ""));
    const std::string headings =
        fmt::format(kRow, "Language", "Done", "Missing", "Stale", "Faulty", "Words left");
    print_result(arguments.json ? fmt::format("[{}]\n", fmt::join(parts, ","))
                                : fmt::format("{}{}", headings, fmt::join(parts, "")));
    return errors.empty() ? kSuccess : kAssetFault;
}

}  // namespace

void define_status(Command command) {
    const auto arguments = std::make_shared<StatusArguments>();
    command.option("LANG", arguments->languages, "Language tags (default: every translation)");
    command.flag("--labels", arguments->labels, "List the labels too");
    command.flag("--json", arguments->json, "Print JSON, with the labels");
    command.runs(print_status, arguments);
}

}  // namespace kiln::tools
