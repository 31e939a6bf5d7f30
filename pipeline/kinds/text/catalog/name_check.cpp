#include "pipeline/kinds/text/catalog/name_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/kinds/text/sheets/missing_rows.h"
#include "pipeline/names/suggestion.h"

namespace kiln::pipeline {
namespace {

bool has_case(const CheckedString& name, std::string_view wanted) {
    return std::ranges::any_of(name.forms,
                               [&](const TextForm& it) { return case_of(it.selectors) == wanted; });
}

class NameCheck {
public:
    NameCheck(const Catalog& catalog, std::vector<Diagnostic>& faults)
        : catalog_(catalog), faults_(faults) {}

    void check_gender_words() {
        for (const CheckedString& name : catalog_.strings) {
            const auto fix = name.origin == 0 && !name.gender.empty()
                                 ? fix_for_unknown_gender(name.gender, catalog_.grammars[0])
                                 : std::nullopt;
            if (fix) {
                faults_.push_back(
                    at_gender(*find_gender_row(name.rows), catalog_.language, Code::kFormUnknown,
                              fmt::format("\"{}\" is not a gender{}", name.gender, *fix)));
            }
        }
    }

    void check_gender(const std::string& tag, const CheckedString& asker) {
        for (const CheckedString* name : names_to_check(tag, asker)) {
            if (name->gender.empty()) {
                report(*name, "",
                       fmt::format(R"("{}" has no gender, and "{}" depends on it; fill in )"
                                   "its Gender cell",
                                   name->label(), asker.label()));
            }
        }
    }

    void check_case(const std::string& tag, const std::string& wanted, const CaseRequest& request) {
        const std::vector<const CheckedString*> names = names_to_check(tag, *request.string);
        if (report_if_misspelled(names, wanted, *request.row)) {
            return;
        }
        for (const CheckedString* name : names) {
            if (!has_case(*name, wanted)) {
                const std::string label = fmt::format("{}#{}", name->label(), wanted);
                report(
                    *name, label,
                    fmt::format(
                        R"(there is no text for "{}", which <{}:{}> in "{}" needs; add that row)",
                        label, tag, wanted, request.row->label));
            }
        }
    }

    /// Without a name, a text could not be filled, nor tried in its box.
    void check_tags_have_names() {
        for (const CheckedString& string : catalog_.strings) {
            for (const Segment& it : string.forms.back().markup) {
                if (const std::string tag(it.name_tag());
                    !tag.empty() && catalog_.names.at(tag).empty()) {
                    faults_.push_back(
                        at_text(*string.forms.back().row, catalog_.language, Code::kLabelUnknown,
                                fmt::format("no label matches the labels of <{}> in kiln.toml; add "
                                            "one, or correct the pattern",
                                            tag)));
                }
            }
        }
    }

private:
    /// If neither the name nor the text is this language's own, a wider language reports it.
    std::vector<const CheckedString*> names_to_check(const std::string& tag,
                                                     const CheckedString& asker) const {
        std::vector<const CheckedString*> names;
        for (const std::size_t index : catalog_.names.at(tag)) {
            const CheckedString& name = catalog_.strings[index];
            if (!catalog_.fell_back(name) && (name.origin == 0 || asker.origin == 0)) {
                names.push_back(&name);
            }
        }
        return names;
    }

    /// One slip in a tag must not read as a fault of every name.
    bool report_if_misspelled(const std::vector<const CheckedString*>& names,
                              const std::string& wanted, const Row& row) {
        std::set<std::string_view> cases;
        for (const CheckedString* name : names) {
            for (const TextForm& form : name->forms) {
                cases.insert(case_of(form.selectors));
            }
        }
        const std::string advice = did_you_mean(wanted, std::vector(cases.begin(), cases.end()));
        if (cases.contains(wanted) || advice.empty()) {
            return false;
        }
        faults_.push_back(at_text(row, catalog_.language, Code::kFormMissing,
                                  fmt::format("no name has the case \"{}\"{}", wanted, advice)));
        return true;
    }

    void report(const CheckedString& name, const std::string& missing_label, std::string message) {
        if (!reported_.emplace(&name, missing_label).second) {
            return;
        }
        const std::string& language = catalog_.language;
        faults_.push_back(
            missing_label.empty()
                ? at_missing_gender(name.rows, language, std::move(message))
                : at_missing_row(name.rows, missing_label, language, std::move(message)));
    }

    const Catalog& catalog_;
    std::vector<Diagnostic>& faults_;
    std::set<std::pair<const CheckedString*, std::string>> reported_;
};

void add_requests(const CheckedString& string, CaseRequests& requests) {
    for (const TextForm& form : string.forms) {
        for (const Segment& it : form.markup) {
            if (it.case_name.empty() || it.name_tag().empty()) {
                continue;
            }
            const CaseRequest request{&string, form.row};
            CaseRequest& first =
                requests.try_emplace({std::string(it.name_tag()), it.case_name}, request)
                    .first->second;
            first = string.origin < first.string->origin ? request : first;
        }
    }
}

}  // namespace

CaseRequests find_case_requests(const Catalog& catalog) {
    CaseRequests requests;
    for (const CheckedString& string : catalog.strings) {
        if (!catalog.fell_back(string)) {
            add_requests(string, requests);
        }
    }
    return requests;
}

void check_names(const Catalog& catalog, const GenderNeeds& gender_needs,
                 std::vector<Diagnostic>& faults) {
    NameCheck check(catalog, faults);
    check.check_gender_words();
    if (catalog.grammars.size() == 1) {
        check.check_tags_have_names();
    }
    for (const auto& [tag, asker] : gender_needs) {
        check.check_gender(tag, *asker);
    }
    for (const auto& [wanted, request] : find_case_requests(catalog)) {
        check.check_case(wanted.first, wanted.second, request);
    }
}

}  // namespace kiln::pipeline
