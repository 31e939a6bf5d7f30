#pragma once

#include <algorithm>
#include <map>
#include <utility>

#include "pipeline/kinds/text/fit/fit_job.h"

namespace kiln::pipeline {

/// Keeps a string that fell back from repeating the faults that its own language reports.
class RepeatFilter {
public:
    explicit RepeatFilter(const FitJob& job) : job_(job) {}

    /// Returns whether the string's own language lays it out just as this one does.
    bool is_repeat(std::size_t index) {
        const CheckedString& string = job_.catalog.strings[index];
        const auto has_values = [](const TextForm& form) {
            // A language may have fonts of its own for a style.
            return std::ranges::any_of(form.markup, [](const Segment& it) {
                return it.is_value() || (it.is_tag() && !it.rule->style.font.empty());
            });
        };
        if (string.origin == 0 || std::ranges::any_of(string.forms, has_values)) {
            return false;
        }
        const Room& room = job_.rooms[index];
        const auto is_same = [&](const BoxRule* box) { return is_known_alike(box, string.origin); };
        return is_same(room.box) && std::ranges::all_of(room.further_boxes, is_same);
    }

private:
    bool is_known_alike(const BoxRule* box, std::size_t origin) {
        const auto [known, is_new] = alike_.try_emplace({box, origin}, true);
        if (is_new && box != nullptr) {
            known->second = is_alike(*box, origin);
        }
        return known->second;
    }

    bool is_alike(const BoxRule& own, std::size_t origin) const {
        const BoxRules theirs =
            read_box_rules(job_.options, job_.catalog.grammars[origin].language);
        const BoxRule& other = theirs.boxes[&own - job_.rules.boxes.data()];
        return own.font == other.font && own.width == other.width && own.lines == other.lines &&
               own.least_percent == other.least_percent && own.limits == other.limits &&
               own.is_upper == other.is_upper && (!own.font || job_.shares_font(*own.font, origin));
    }

    const FitJob& job_;
    std::map<std::pair<const BoxRule*, std::size_t>, bool> alike_;
};

}  // namespace kiln::pipeline
