#pragma once

#include <string>
#include <vector>

#include "pipeline/kinds/text/catalog/catalog.h"

namespace kiln::pipeline {

struct OfferedForm {
    Selectors selectors;
    bool is_required = false;
};

/// Which rows a translator gets. The sheet is locked, so it has to foresee those that may be
/// needed.
class FormOffers {
public:
    explicit FormOffers(const Catalog& catalog);

    /// Required: the language's plurals where the source has plurals, or else the plain label.
    /// Optional: plurals for any other number, the genders of names and of a player whose tag lists
    /// them, and a name's cases and plurals. There is at least one.
    std::vector<OfferedForm> for_label(const CheckedString& string,
                                       const std::vector<TextForm>& source_forms,
                                       const FormContext& context) const;

    /// As the project declares them, or as CLDR has them. Empty for a language without genders.
    const std::vector<std::string>& genders() const { return genders_; }

private:
    Selectors gender_choices(const std::string& tag, const TagRule& rule,
                             bool source_chooses) const;

    const Catalog& catalog_;
    std::vector<std::string> genders_;
    std::vector<std::string> cases_;
    bool names_are_counted_ = false;
};

}  // namespace kiln::pipeline
