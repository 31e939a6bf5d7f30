#include "pipeline/driver/plan/plan.h"

#include <algorithm>

#include "pipeline/job/companions.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

/// Adds the source's companions to a step's inputs, and returns whether it has any.
bool take_companions(Step& step, Companions& companions) {
    std::vector<Input> inputs = step.inputs();
    companions.hand_to(step.subject, inputs);
    if (inputs.size() == 1) {
        return false;
    }
    step.gathering = std::make_unique<Gathering>(Gathering{std::move(inputs)});
    return true;
}

Phase in_order(Phase steps) {
    std::ranges::sort(steps, [](const auto& a, const auto& b) { return comes_before(*a, *b); });
    return steps;
}

}  // namespace

bool has_turn(const ConverterSpec* converter, Turn turn) {
    return converter != nullptr && converter->used_kind.has_value() == (turn == Turn::kUsed);
}

const Recipe& Planner::recipe(const RecipeKey& key) {
    const auto [place, is_new] = recipes_.try_emplace(key);
    Recipe& made = place->second;
    if (is_new) {
        const auto& [converter, action, rules, uses] = key;
        made.converter = converter;
        made.record.converter_identity = identities_.at(converter);
        made.action = action;
        made.options = step_options(settings_, *converter, action, rules, target_.platform);
        if (!uses.empty()) {
            made.options.set(project_settings::kUsedAs, uses);
        }
        made.record.options_text = made.options.to_text();
        hasher_.add(made.record.converter_identity).add(static_cast<std::uint64_t>(action));
        made.record.digest = hasher_.add(made.record.options_text).finish();
        add_running_options(settings_, *converter, made.options);
    }
    return made;
}

std::unique_ptr<Step> Planner::step_by_rules(const ConverterSpec& converter, Action action,
                                             const std::string& path, const AssetUses& uses) {
    auto step = std::make_unique<Step>();
    step->subject = path;
    step->recipe = &recipe(
        {&converter, action, matching_rules(settings_, target_, path), uses.of(converter, path)});
    return step;
}

void Planner::give_key(Step& step) {
    hasher_.add(step.recipe->record.digest).add(step.content).add(step.subject);
    if (step.gathering) {
        hasher_.add(static_cast<std::uint64_t>(step.gathering->request));
        for (const Input& input : step.gathering->inputs) {
            hasher_.add(input.path).add(input.digest);
        }
    }
    step.key = hasher_.finish();
}

Conversions Planner::convert(std::span<const Source> sources, Turn turn, const AssetUses& uses) {
    Conversions planned;
    Companions companions;
    for (const Source& source : sources) {
        if (!has_turn(source.converter, turn) || !source.is_converted()) {
            continue;
        }
        std::string owner = companion_of(source.path, source.converter->companion_mark);
        if (!owner.empty()) {
            companions.take(*source.converter, {source.path, source.digest});
            planned.companions.owners.insert(std::move(owner));
            continue;
        }
        std::unique_ptr<Step> step =
            step_by_rules(*source.converter, Action::kConvert, source.path, uses);
        step->content = source.digest;
        step->input_bytes = source.stamp.size;
        give_key(*step);
        planned.steps.push_back(std::move(step));
    }
    if (!planned.companions.owners.empty()) {
        for (const std::unique_ptr<Step>& step : planned.steps) {
            if (take_companions(*step, companions)) {
                give_key(*step);
            }
        }
    }
    planned.companions.strays = companions.strays();
    return planned;
}

Phase Planner::stand_in(std::span<const Source> sources, std::span<const Phase> conversions,
                        const AssetUses& uses) {
    Phase steps;
    const auto add = [&](const ConverterSpec& converter, const std::string& path) {
        steps.push_back(step_by_rules(converter, Action::kPlaceholder, path, uses));
        give_key(*steps.back());
    };
    for (const Source& source : sources) {
        if (source.converter != nullptr && !source.failure.empty()) {
            add(*source.converter, source.path);
        }
    }
    for (const Step& step : steps_of(conversions)) {
        if (!step.result.object) {
            add(*step.recipe->converter, step.subject);
        }
    }
    return in_order(std::move(steps));
}

Phase Planner::combine(std::vector<RequestedStep> requested, const AssetUses& uses) {
    Phase steps;
    for (RequestedStep& wanted : requested) {
        const auto name_of = [](const auto& it) { return it.first->name; };
        const ConverterSpec* converter =
            std::ranges::find(identities_, wanted.converter, name_of)->first;
        std::unique_ptr<Step> step =
            wanted.is_handed_over
                ? step_by_rules(*converter, Action::kCombine, wanted.name, uses)
                : std::make_unique<Step>(
                      Step{&recipe({converter, Action::kCombine, {}, ""}), wanted.name});
        step->gathering = std::make_unique<Gathering>(
            Gathering{std::move(wanted.inputs), std::move(wanted.sources), wanted.type});
        step->input_bytes = wanted.input_bytes;
        give_key(*step);
        steps.push_back(std::move(step));
    }
    return in_order(std::move(steps));
}

Step Planner::export_to(const std::string& folder, const std::vector<std::string>& languages,
                        const ConverterSpec& converter, std::vector<Input> sources) {
    return {.recipe = &recipe({&converter, Action::kExport, {}, ""}),
            .subject = folder,
            .gathering = std::make_unique<Gathering>(
                Gathering{.inputs = std::move(sources), .languages = languages})};
}

}  // namespace kiln::pipeline
