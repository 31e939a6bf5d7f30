#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/kinds/text/exchange/export_file.h"
#include "pipeline/os/file.h"
#include "pipeline/report/terminal_report.h"
#include "tools/kiln-strings/commands.h"
#include "tools/kiln-strings/strings_project.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct ExportArguments {
    std::vector<std::string> languages;
    std::string folder;
    std::string format = "xlsx";
    bool force = false;
};

/// Whether a fault means that an export would lack translations.
bool blocks_export(const Diagnostic& fault) {
    constexpr std::array kBlocking{
        Code::kExportConflict, Code::kFileUnreadable, Code::kHeadingsUnclear,
        Code::kLabelDuplicate, Code::kLabelInvalid,   Code::kLanguageUnknown,
        Code::kNameCollision,  Code::kRowTooLong,     Code::kSourceMissing};
    return std::ranges::count(kBlocking, fault.code) > 0;
}

/// Whether it tells of a cell that is of no use, and that an export therefore leaves out.
bool loses_a_row(const Diagnostic& fault) {
    return fault.code == Code::kCellRetyped || fault.code == Code::kLabelMissing ||
           fault.code == Code::kColumnIgnored;
}

/// Nothing is lost with a file that the project has a copy of.
bool is_handed_in(const std::string& path, const StringsProject& project) {
    const Buffer file = os::read_file(path);
    return std::ranges::any_of(project.files, [&](const std::string& source) {
        const os::Stamp stamp = os::stamp_of(source);
        return stamp != os::stamp_of(path) && std::cmp_equal(stamp.size, file.size()) &&
               os::read_file(source) == file;
    });
}

CellFaults find_cell_faults(const StringsProject& project, const std::string& language) {
    std::vector<Diagnostic> faults = project.strings.read_and_fit(language).faults;
    settle_severities(project.settings, false, faults);
    return CellFaults(faults);
}

/// Tells whether it wrote the file.
bool export_language(const StringsProject& project, const std::string& language,
                     const ExportArguments& arguments) {
    const std::string path = fmt::format("{}/{}.{}", arguments.folder, language, arguments.format);
    LanguageState state = project.strings.read(language);
    std::erase_if(state.faults,
                  [](const Diagnostic& it) { return !blocks_export(it) && !loses_a_row(it); });
    fmt::print(stderr, "{}", list_diagnostics(state.faults, false));
    if (std::ranges::any_of(state.faults, blocks_export)) {
        fmt::print(stderr, "{} is not written, since it would lack texts; mend the errors above\n",
                   printable(path));
        return false;
    }
    if (!arguments.force && os::find_stamp(path) &&
        !is_untouched_export(path, project.strings.source()) && !is_handed_in(path, project)) {
        fmt::print(stderr,
                   "{} is not written, since the file there may hold a translator's work; copy it "
                   "to assets/strings/, or overwrite it with `kiln strings export --force`\n",
                   printable(path));
        return false;
    }
    const std::string time = next_export_time(state.chain.front().last_export_time());
    Export content = make_export(project.strings, state, find_cell_faults(project, language));
    for (const Diagnostic& fault : state.faults) {
        if (fault.language != project.strings.source()) {
            content.left_out.push_back(
                fmt::format("{}, {}: {}", fault.file, fault.cell, fault.message));
        }
    }
    os::write_file(path, write_export(content, time, arguments.format), os::Durability::kOnDisk);
    print_result(printable(path) + "\n");
    return true;
}

int export_all(const ExportArguments& given) {
    static constexpr std::array<std::string_view, 3> kFormats{"xlsx", "xml", "po"};
    ExportArguments arguments = given;
    try {
        arguments.format = check_value(
            {.key = "--format", .type = SettingType::kChoice, .choices = kFormats}, given.format);
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }
    const StringsProject project;
    const std::vector<std::string> languages = project.choose_languages(arguments.languages);
    if (languages.empty()) {
        throw UsageError(
            "the project has no translations yet; name the languages to export, as in de fr");
    }
    if (std::ranges::count(languages, project.strings.source()) > 0) {
        throw UsageError(project.strings.source() +
                         " is the source language; its own files are the ones to edit");
    }
    bool wrote_all = true;
    for (const std::string& language : languages) {
        wrote_all = export_language(project, language, arguments) && wrote_all;
    }
    return wrote_all ? kSuccess : kAssetFault;
}

}  // namespace

void define_export(Command command) {
    const auto arguments = std::make_shared<ExportArguments>();
    command.option("LANG", arguments->languages,
                   "Language tags, new ones too (default: every translation)");
    command.required("-o,--output DIR", arguments->folder, "The folder to write to");
    command.option("--format xlsx|xml|po", arguments->format,
                   "xlsx, xml (Excel 2003) or po (gettext)");
    command.flag("--force", arguments->force, "Overwrite a file that someone has edited");
    command.runs(export_all, arguments);
}

}  // namespace kiln::tools
