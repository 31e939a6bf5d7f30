#include "pipeline/driver/run/phase_updater.h"

#include <algorithm>

namespace kiln::pipeline {
namespace {

Phase::iterator place_of(Phase& phase, const std::string& subject) {
    return std::ranges::lower_bound(phase, subject, in_scan_order, &Step::subject);
}

}  // namespace

void PhaseUpdater::replace_all(Phase& phase, Phase planned) {
    std::vector<Step*> due;
    auto old = phase.begin();
    const auto drop_old_step = [&] {
        runner_.forget(**old);
        changes_.replaced.push_back({std::move(*old++), nullptr});
    };
    for (std::unique_ptr<Step>& step : planned) {
        while (old != phase.end() && comes_before(**old, *step)) {
            drop_old_step();
        }
        const bool was_there = old != phase.end() && !comes_before(*step, **old);
        std::unique_ptr<Step> before = was_there ? std::move(*old++) : nullptr;
        if (before && is_still_right(*before, *step)) {
            step = std::move(before);
            continue;
        }
        due.push_back(step.get());
        if (!changes_.is_all) {
            changes_.replaced.push_back({std::move(before), step.get()});
        }
    }
    while (old != phase.end()) {
        drop_old_step();
    }
    phase = std::move(planned);
    runner_.run(due);
}

void PhaseUpdater::replace(Phase& phase, std::span<const std::string> subjects, Phase planned) {
    Phase chosen;
    for (const std::string& subject : subjects) {
        const auto place = place_of(phase, subject);
        if (place != phase.end() && (*place)->subject == subject) {
            chosen.push_back(std::move(*place));
            phase.erase(place);
        }
    }
    replace_all(chosen, std::move(planned));
    for (std::unique_ptr<Step>& step : chosen) {
        const auto place = place_of(phase, step->subject);
        phase.insert(place, std::move(step));
    }
}

bool PhaseUpdater::is_still_right(const Step& old, const Step& planned) {
    return old.key == planned.key && old.result.repeatable &&
           std::ranges::equal(old.sources(), planned.sources()) &&
           dependencies_.all_hold(old.result.details.dependencies);
}

}  // namespace kiln::pipeline
