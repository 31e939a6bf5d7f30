#include "pipeline/kinds/text/exchange/language_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "pipeline/kinds/text/catalog/fault_evidence.h"
#include "pipeline/kinds/text/exchange/cell_faults.h"
#include "pipeline/kinds/text/exchange/export_file.h"
#include "pipeline/kinds/text/exchange/long_cells.h"
#include "pipeline/kinds/text/exchange/row_terms.h"
#include "pipeline/kinds/text/quality/dismissal.h"
#include "pipeline/os/file.h"

namespace kiln::pipeline {
namespace {

/// Returns whether a fault means that an export would lack translations.
bool blocks_export(const Diagnostic& fault) {
    constexpr std::array kBlocking{
        Code::kExportConflict, Code::kFileUnreadable, Code::kHeadingsUnclear,
        Code::kLabelDuplicate, Code::kLabelInvalid,   Code::kLanguageUnknown,
        Code::kNameCollision,  Code::kRowTooLong,     Code::kSourceMissing};
    return std::ranges::count(kBlocking, fault.code) > 0;
}

/// Returns whether a fault tells of a cell that is of no use, and that an export therefore leaves
/// out.
bool loses_a_row(const Diagnostic& fault) {
    return fault.code == Code::kCellRetyped || fault.code == Code::kLabelMissing ||
           fault.code == Code::kColumnIgnored;
}

/// Returns whether the project has a copy of the file, so that nothing is lost with it.
bool is_handed_in(const std::string& path, Bytes file, const ProjectStrings& project) {
    return std::ranges::any_of(project.paths(), [&](const std::string& source) {
        const os::Stamp stamp = os::stamp_of(source);
        return stamp != os::stamp_of(path) && std::cmp_equal(stamp.size, file.size()) &&
               std::ranges::equal(os::read_file(source), file);
    });
}

/// Returns the digest of the file at `path`, or `kNoFile`. Returns nothing if it must be kept.
std::optional<Digest> replaceable_file(const std::string& path, const ProjectStrings& project,
                                       const LanguageRows& source) {
    if (!os::find_stamp(path)) {
        return kNoFile;
    }
    const Buffer file = os::read_file(path);
    if (is_untouched_export(path, file, project.source(), SentNotes(source.labels())) ||
        is_handed_in(path, file, project)) {
        return digest_of(file);
    }
    return std::nullopt;
}

std::vector<Diagnostic> find_all_faults(const ProjectStrings& project, const LanguageState& state) {
    std::vector<Diagnostic> faults = state.faults;
    std::ranges::move(project.check_fit_of(state.catalog), std::back_inserter(faults));
    blame_untranslated(state.chain, state.catalog, faults);
    return faults;
}

void add_export_file(const ProjectStrings& project, const LanguageState& state,
                     std::span<const Diagnostic> faults, const ExportPlan& plan,
                     const ExportOrder& order, LanguageExport& result) {
    Export content = make_export(project, state, plan);
    add_problems(faults, state.chain, content);
    add_terms(project, content);
    for (const Diagnostic& fault : state.faults) {
        if (loses_a_row(fault) && fault.language != project.source()) {
            content.left_out.push_back(
                fmt::format("{}, {}: {}", fault.file, fault.cell, fault.message));
        }
    }
    if (order.format == "xlsx" || order.format == "xml") {
        std::ranges::move(leave_out_long_cells(content, order.path_of(content.language)),
                          std::back_inserter(result.faults));
        result.cells = find_cells(faults, state.chain, content);
    }
    const std::string time = next_export_time(state.chain.front().last_export_time());
    result.file = write_export(std::move(content), time, order.format);
}

}  // namespace

std::string ExportOrder::path_of(const std::string& language, std::string_view prefix) const {
    return fmt::format("{}/{}{}.{}", folder, prefix, language, format);
}

LanguageExport export_language(const ProjectStrings& project, const std::string& language,
                               const ExportOrder& order) {
    const LanguageState state = project.read(language);
    LanguageExport result{order.path_of(language)};
    std::ranges::copy_if(state.faults, std::back_inserter(result.faults),
                         [](const Diagnostic& it) { return blocks_export(it) || loses_a_row(it); });
    if (std::ranges::any_of(result.faults, blocks_export)) {
        result.refusal = ExportRefusal::kLacksTexts;
        return result;
    }
    std::vector<Diagnostic> faults = find_all_faults(project, state);
    const ExportPlan plan = plan_export(project, state, faults, order);
    if (plan.is_partial && std::count(plan.is_chosen.begin(), plan.is_chosen.end(), true) == 0) {
        result.refusal = ExportRefusal::kNoWork;
        return result;
    }
    result.path = order.path_of(language, name_prefix_of(plan, state.catalog));
    const std::optional<Digest> replaced =
        order.force ? kNoFile : replaceable_file(result.path, project, state.chain.back());
    if (!replaced) {
        result.refusal = ExportRefusal::kHoldsWork;
        return result;
    }
    result.replaced = *replaced;
    settle_severities(order.severities, false, faults);
    advise_for_export(faults, order.path_of(language));
    add_export_file(project, state, faults, plan, order, result);
    return result;
}

std::string_view explain(ExportRefusal refusal) {
    switch (refusal) {
        case ExportRefusal::kLacksTexts:
            return "it would lack texts; fix the errors in its sources";
        case ExportRefusal::kHoldsWork:
            return "the file there may hold a translator's work; copy it to assets/strings/, or "
                   "overwrite it with `kiln strings export --force`";
        case ExportRefusal::kNoWork: return "none of the strings needs work";
    }
    return "";
}

}  // namespace kiln::pipeline
