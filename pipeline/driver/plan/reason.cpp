#include "pipeline/driver/plan/reason.h"

#include "pipeline/os/path.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

namespace kiln::pipeline {
namespace {

using Reasons = std::vector<std::string>;

using DigestsByPath = std::map<std::string_view, std::set<Digest>>;

/// A path has several inputs if an earlier step gathered something for it, such as its icons.
DigestsByPath digests_of(const std::vector<Input>& inputs) {
    DigestsByPath digests;
    for (const Input& input : inputs) {
        digests[input.path].insert(input.digest);
    }
    return digests;
}

void compare_inputs(const std::vector<Input>& before, const std::vector<Input>& now,
                    Reasons& reasons) {
    DigestsByPath old_inputs = digests_of(before);
    for (const auto& [path, digests] : digests_of(now)) {
        const auto old = old_inputs.extract(path);
        if (old.empty()) {
            reasons.push_back(fmt::format("{} was added", path));
        } else if (old.mapped() != digests) {
            reasons.push_back(
                fmt::format("{}{} changed", path,
                            digests.size() > 1 ? " or a file that it is built with" : ""));
        }
    }
    for (const auto& [path, digests] : old_inputs) {
        reasons.push_back(fmt::format("{} was removed", path));
    }
}

void compare_options(const Options& before, const Options& now, Reasons& reasons) {
    auto keys = before.values();
    keys.insert(now.values().begin(), now.values().end());
    const auto shown = [](const Options& options, const std::string& key) {
        return options.values().contains(key) ? options.values().at(key) : "not set";
    };
    for (const auto& [key, unused] : keys) {
        if (shown(before, key) != shown(now, key)) {
            reasons.push_back(fmt::format("the setting {} went from {} to {}", key,
                                          shown(before, key), shown(now, key)));
        }
    }
}

std::string describe_change(const Dependency& dependency) {
    const std::string& subject = dependency.subject;
    const char* change = dependency.answer == kNoFile ? "was added" : "changed";
    switch (dependency.probe) {
        case Probe::kProgram: return fmt::format("the program {} changed", subject);
        case Probe::kBase: return "the base changed";
        case Probe::kExtension: return fmt::format("a file that matches {} came or went", subject);
        case Probe::kSpelling: return subject + " came or went in another letter case";
        case Probe::kFileName:
            return fmt::format("a source named \"{}\" came or went",
                               without_extension(file_name(subject)));
        case Probe::kName:
        case Probe::kNumbered: return fmt::format("a source named \"{}\" came or went", subject);
        case Probe::kFont: return fmt::format("the installed font {} {}", subject, change);
        case Probe::kContent: break;
    }
    return fmt::format("{} {}", subject, change);
}

}  // namespace

std::string reason_for_change(const Step& step, const std::optional<PreviousRun>& previous,
                              DependencyCheck& check) {
    if (!previous) {
        return "it was new";
    }
    Reasons reasons;
    compare_inputs(previous->inputs, step.inputs(), reasons);
    for (const Dependency& dependency : previous->dependencies) {
        // A spelling comes last, and also changes whenever its file comes or goes.
        const bool is_repeat = dependency.probe == Probe::kSpelling && !reasons.empty();
        if (!is_repeat && !check.holds(dependency)) {
            reasons.push_back(describe_change(dependency));
        }
    }
    if (previous->options_text != step.recipe->record.options_text) {
        compare_options(Options::from_text(previous->options_text),
                        Options::from_text(step.recipe->record.options_text), reasons);
    }
    if (previous->converter_identity != step.recipe->record.converter_identity) {
        reasons.push_back(step.recipe->converter->program() + " or one of its libraries changed");
    }
    return reasons.empty() ? "its stored result was lost"
                           : fmt::to_string(fmt::join(reasons, "; "));
}

}  // namespace kiln::pipeline
