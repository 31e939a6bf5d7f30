#include "pipeline/report/page/problems.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>

#include "pipeline/names/asset_name.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"
#include "pipeline/report/page/message.h"

namespace kiln::pipeline::page {
namespace {

constexpr std::size_t kMostProblems = 20'000;
constexpr std::string_view kProgrammers = "Programmers";

/// Returns whether a programmer has to fix it, since no change to the asset's own file will.
bool is_for_programmers(Code code) {
    constexpr std::array kCodes{Code::kCommandFailed, Code::kConverterFailed,
                                Code::kConverterTimeout, Code::kFontUnusable, Code::kResultDiffers};
    return std::ranges::count(kCodes, code) > 0;
}

/// A diagnostic, and whose it is.
struct Assigned {
    const Diagnostic* fault = nullptr;
    const ConverterSpec* converter = nullptr;
    std::string_view language;
    std::string_view standing;

    auto sort() const {
        return std::tuple(fault->severity, fault->code, converter, language, standing);
    }
};

using LanguagesByFile = std::map<std::string_view, std::string_view>;

/// A broken asset has a language if all of its stand-ins have the same one.
LanguagesByFile languages_of_broken_files(const BuildView& view) {
    std::map<std::string, std::string_view> tags;
    for (const LanguageStep& step : view.languages) {
        tags.emplace(canonical(step.tag), step.tag);
    }
    LanguagesByFile languages;
    for (const auto& [asset, file] : view.stand_ins) {
        const std::string_view tag = tags[std::string(language_of_asset(asset))];
        std::string_view& known = languages.emplace(file, tag).first->second;
        known = known == tag ? tag : "";
    }
    return languages;
}

/// A workbook that cannot be read has a language all the same, if its name tells one.
LanguagesByFile languages_of_files(const BuildView& view, const Build& build) {
    LanguagesByFile languages;
    for (const LanguageStep& step : view.languages) {
        for (const std::string& file : step.own_files) {
            const auto [found, is_new] = languages.emplace(file, step.tag);
            found->second = is_new && step.tag != build.source_language ? step.tag : "";
        }
    }
    languages.merge(languages_of_broken_files(view));
    return languages;
}

/// A region shows its language's texts, and a workbook of no known language may be anyone's.
bool concerns_its_translator(const Assigned& it, const Build& build) {
    if (it.language.empty()) {
        return it.converter != nullptr && it.converter->exports_workbooks;
    }
    if (it.language == build.source_language) {
        return is_same_written_language(build.only_language, it.language);
    }
    return std::ranges::count(fallback_chain(build.only_language, build.source_language),
                              it.language) > 0;
}

std::vector<Assigned> assign(const BuildView& view, const Build& build) {
    auto languages = languages_of_files(view, build);
    std::map<std::string_view, const ConverterSpec*> converters;
    std::vector<Assigned> all;
    for (const Diagnostic& fault : view.outcome.diagnostics) {
        const auto [converter, is_new] = converters.try_emplace(fault.file);
        converter->second = is_new ? view.converter_for(fault.file) : converter->second;
        const Assigned assigned{&fault, converter->second,
                                fault.language.empty() ? languages[fault.file] : fault.language};
        if (build.only_language.empty() || concerns_its_translator(assigned, build)) {
            all.push_back(assigned);
        }
    }
    std::ranges::stable_partition(
        all, [](const Assigned& it) { return it.fault->severity == Severity::kError; });
    return all;
}

/// Whether the project takes the fault for an error, even without `--strict`.
bool is_error_by_settings(const Diagnostic& fault, const Settings& settings) {
    if (fault.severity != Severity::kError) {
        return false;
    }
    std::vector<Diagnostic> settled{{.code = fault.code, .language = fault.language}};
    settle_severities(settings, false, settled);
    return has_errors(settled);
}

/// The table of languages counts each string once: one with an error is faulty, and nothing else,
/// unless it has no translation and the error is in the source text that stands in for one.
void add_standings(const Settings& settings, std::vector<Assigned>& all) {
    const auto string_of = [](const Assigned& it) {
        const std::string_view label = it.fault->label;
        return std::pair(it.language, canonical(label.substr(0, label.find('#'))));
    };
    std::set<std::pair<std::string_view, std::string>> faulty;
    std::vector<Assigned*> errors;
    std::vector<Assigned*> unfinished;
    for (Assigned& it : all) {
        const Diagnostic& fault = *it.fault;
        if (fault.code == Code::kTextStale || fault.code == Code::kTextMissing) {
            unfinished.push_back(&it);
        } else if (it.converter != nullptr && it.converter->exports_workbooks &&
                   !fault.label.empty() && !fault.language.empty() &&
                   is_error_by_settings(fault, settings)) {
            errors.push_back(&it);
            faulty.insert(string_of(it));
        }
    }
    for (Assigned* it : unfinished) {
        if (it->fault->code == Code::kTextMissing) {
            it->standing = "missing";
            faulty.erase(string_of(*it));
        } else if (!faulty.contains(string_of(*it))) {
            it->standing = "stale";
        }
    }
    for (Assigned* it : errors) {
        it->standing = faulty.contains(string_of(*it)) ? "faulty" : "";
    }
}

/// Returns the highest cap on each count that keeps their sum within `room`. It is at least 1.
std::size_t fair_share(std::vector<std::size_t> counts, std::size_t room) {
    std::ranges::sort(counts);
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (const std::size_t share = room / (counts.size() - index); counts[index] > share) {
            return std::max<std::size_t>(share, 1);
        }
        room -= counts[index];
    }
    return SIZE_MAX;
}

std::string_view owners_of(const Assigned& it) {
    if (it.converter != nullptr && !is_for_programmers(it.fault->code)) {
        return it.converter->owners;
    }
    return it.fault->file.starts_with(kAssetsPrefix) && it.converter == nullptr ? "Whoever saved it"
                                                                                : kProgrammers;
}

Problem describe_problem(const Assigned& it) {
    const Diagnostic& fault = *it.fault;
    Problem problem{.is_error = fault.severity == Severity::kError,
                    .code = std::string(info(fault.code).name),
                    .title = std::string(info(fault.code).title),
                    .owners = std::string(owners_of(it)),
                    .kind = std::string(it.converter != nullptr ? it.converter->name : "other"),
                    .language = std::string(it.language),
                    .file = fault.file,
                    .line = fault.line,
                    .sheet = fault.sheet,
                    .cell = fault.cell,
                    .label = fault.label,
                    .standing = std::string(it.standing),
                    .fault = &fault};
    set_message(fault, problem);
    return problem;
}

/// Returns what all problems of the sort have in common.
Problem describe_sort(Assigned it) {
    const Diagnostic common{
        .code = it.fault->code, .file = it.fault->file, .severity = it.fault->severity};
    it.fault = &common;
    Problem problem = describe_problem(it);
    problem.file.clear();
    problem.fault = nullptr;
    return problem;
}

/// The problems of one sort, in their order.
using Sort = std::vector<const Assigned*>;

/// Returns those that exceed the room. The sort's files share it fairly.
Sort find_excess(const Sort& sort, std::size_t room) {
    std::unordered_map<std::string_view, std::size_t> totals;
    for (const Assigned* it : sort) {
        ++totals[it->fault->file];
    }
    const auto counts = std::views::values(totals);
    const std::size_t share = fair_share({counts.begin(), counts.end()}, room);
    std::unordered_map<std::string_view, std::size_t> seen;
    Sort excess;
    for (const Assigned* it : sort) {
        if (room > 0 && ++seen[it->fault->file] <= share) {
            --room;
        } else {
            excess.push_back(it);
        }
    }
    return excess;
}

std::vector<Sort> sorts_of(const std::vector<Assigned>& all) {
    std::map<decltype(Assigned().sort()), std::size_t> numbers;
    std::vector<Sort> sorts;
    for (const Assigned& it : all) {
        const std::size_t number = numbers.try_emplace(it.sort(), sorts.size()).first->second;
        sorts.resize(numbers.size());
        sorts[number].push_back(&it);
    }
    return sorts;
}

}  // namespace

void add_problems(const BuildView& view, Build& build) {
    std::vector<Assigned> all = assign(view, build);
    add_standings(view.settings, all);
    const std::vector<Sort> sorts = sorts_of(all);
    std::vector<std::size_t> sizes(sorts.size());
    std::ranges::transform(sorts, sizes.begin(), std::ranges::size);
    const std::size_t share = fair_share(sizes, kMostProblems);

    std::vector<bool> is_cut(all.size());
    for (const Sort& sort : sorts) {
        if (sort.size() <= share) {
            continue;
        }
        build.unlisted.push_back({describe_sort(*sort.front())});
        for (const Assigned* it : find_excess(sort, share)) {
            is_cut[it - all.data()] = true;
            ++build.unlisted.back().files[it->fault->file];
        }
    }
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (!is_cut[index]) {
            build.problems.push_back(describe_problem(all[index]));
        }
    }
}

}  // namespace kiln::pipeline::page
