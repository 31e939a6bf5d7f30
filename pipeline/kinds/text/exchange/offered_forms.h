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

    /// Returns a label's forms, of which there is at least one. The language's plurals are required
    /// where the source has plurals, and so are the source's exact numbers and choices; otherwise
    /// the plain label is. These are optional: plurals for any other number, the other choices,
    /// the genders of names and of a player whose tag lists them, and a name's cases and plurals.
    std::vector<OfferedForm> for_label(const CheckedString& string,
                                       const std::vector<TextForm>& source_forms,
                                       const FormContext& context) const;

    /// Returns the genders that the project declares, or else CLDR's. A language may have none.
    const std::vector<std::string>& genders() const { return genders_; }

private:
    std::vector<Selectors> gender_answers(const std::string& tag, const TagRule& rule,
                                          bool source_chooses) const;

    const Catalog& catalog_;
    std::vector<std::string> genders_;
    std::vector<std::string> cases_;
    bool names_are_counted_ = false;
};

}  // namespace kiln::pipeline
