#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/kinds/text/catalog/catalog.h"

namespace kiln::pipeline {

/// Maps a label tag to a text that has no form for a name without a gender.
using GenderNeeds = std::map<std::string, const CheckedString*>;

/// Checks that each translated name has the gender and the cases that the texts ask of it. A name
/// that is not translated yet has been reported as such.
void check_names(const Catalog& catalog, const GenderNeeds& gender_needs,
                 std::vector<Diagnostic>& faults);

/// The first text that asks for a label tag in some case.
struct CaseRequest {
    const CheckedString* string;
    const Row* row;
};
using CaseRequests = std::map<std::pair<std::string, std::string>, CaseRequest>;

/// Returns the cases in which the texts ask for each label tag.
CaseRequests find_case_requests(const Catalog& catalog);

}  // namespace kiln::pipeline
