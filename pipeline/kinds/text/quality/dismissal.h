// How a translator or a studio says that a row is right, although a quality check warns of it.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/kinds/text/quality/translated_text.h"
#include "pipeline/names/glob.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

/// Returns whether a cell that is there to be ticked holds anything but a word for "no".
bool is_ticked(std::string_view cell);

/// The dismissals that hold for one language.
class Dismissals {
public:
    /// Reads `[dismissed]` from the options of a combining step.
    Dismissals(const Options& options, const std::string& language);

    /// Returns whether a warning is dismissed by the translation's row, by any of the source's, or
    /// in the settings. A row does so in its Dismissed cell, or by a flag in its notes.
    bool cover(const TranslatedText& text, Code code) const;

private:
    std::map<Code, std::vector<Glob>> labels_;
};

/// Returns what a Dismissed cell would hold for the flags of a PO entry.
std::string dismissed_by_flags(std::string_view flags);

/// Returns the flags of a PO entry for a Dismissed cell, each with a comma after it. They are
/// Weblate's, as far as it has the check.
std::string flags_for_dismissed(std::string_view cell);

/// Returns a warning's message: the cause, and how to dismiss it in the file at this path.
std::string with_way_to_dismiss(std::string_view cause, Code code, std::string_view path);

/// Makes the messages tell how to dismiss their warnings in the export at this path.
void advise_for_export(std::span<Diagnostic> faults, std::string_view path);

/// Returns whether any of these messages is of a warning that can be dismissed.
bool offers_dismissal(std::string_view messages);

}  // namespace kiln::pipeline
