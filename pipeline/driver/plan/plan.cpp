#include "pipeline/driver/plan/plan.h"

#include <algorithm>
#include <ranges>

namespace kiln::pipeline {

const Recipe& Planner::recipe(const RecipeKey& key) {
    const auto [place, is_new] = recipes_.try_emplace(key);
    Recipe& made = place->second;
    if (is_new) {
        const auto& [converter, action, rules, uses] = key;
        made.converter = converter;
        made.converter_identity = identities_.at(converter);
        made.action = action;
        made.options = step_options(settings_, *converter, action, rules, target_.platform);
        if (!uses.empty()) {
            made.options.set(project_settings::kUsedAs, uses);
        }
        made.options_text = made.options.to_text();
        hasher_.add(made.converter_identity).add(static_cast<std::uint64_t>(action));
        made.digest = hasher_.add(made.options_text).finish();
        add_running_options(settings_, *converter, made.options);
    }
    return made;
}

const Recipe& Planner::recipe_for_source(const ConverterSpec& converter, Action action,
                                         const std::string& path) {
    return recipe(
        {&converter, action, matching_rules(settings_, target_, path), uses_.of(converter, path)});
}

Step Planner::finish(Step step) {
    hasher_.add(step.recipe->digest)
        .add(step.subject)
        .add(static_cast<std::uint64_t>(step.request));
    for (const Input& input : step.inputs) {
        hasher_.add(input.path).add(input.digest);
    }
    step.key = hasher_.finish();
    return step;
}

std::vector<Step> Planner::convert(std::span<const Source> sources, Turn turn) {
    const auto is_due = [&](const Source& it) {
        return it.converter != nullptr && it.failure.empty() &&
               it.converter->used_kind.has_value() == (turn == Turn::kUsed);
    };
    std::vector<Step> steps;
    steps.reserve(std::ranges::count_if(sources, is_due));
    for (const Source& source : sources) {
        if (!is_due(source)) {
            continue;
        }
        std::vector<Input> inputs{{source.path, source.digest}};
        if (!companions_.take(*source.converter, inputs[0])) {
            steps.push_back(
                {.recipe = &recipe_for_source(*source.converter, Action::kConvert, source.path),
                 .subject = source.path,
                 .inputs = std::move(inputs),
                 .input_bytes = static_cast<std::uint64_t>(source.stamp.size)});
        }
    }
    for (Step& step : steps) {
        companions_.hand_to(step.subject, step.inputs);
        step = finish(std::move(step));
    }
    return steps;
}

Step Planner::with_new_content(const Step& step, const Source& source) {
    std::vector<Input> inputs = step.inputs;
    inputs.at(0).digest = source.digest;
    return finish({step.recipe,
                   step.subject,
                   std::move(inputs),
                   {},
                   static_cast<std::uint64_t>(source.stamp.size)});
}

std::vector<Step> Planner::stand_in(std::span<const Source> sources,
                                    std::span<const std::vector<Step>> conversions) {
    std::vector<Step> steps;
    const auto add = [&](const ConverterSpec& converter, const std::string& path) {
        steps.push_back(finish({&recipe_for_source(converter, Action::kPlaceholder, path), path}));
    };
    for (const Source& source : sources) {
        if (source.converter != nullptr && !source.failure.empty()) {
            add(*source.converter, source.path);
        }
    }
    for (const Step& step : std::views::join(conversions)) {
        if (!step.result.object) {
            add(*step.recipe->converter, step.subject);
        }
    }
    return steps;
}

void Planner::learn_from(std::span<const Step> finished) {
    for (const Step& step : finished) {
        if (!step.result.details.empty()) {
            board_.post(step.recipe->converter->name, step.sources().front(), step.result);
            uses_.learn_from(step.result);
        }
    }
}

std::vector<Step> Planner::combine() {
    std::vector<Step> steps;
    for (RequestedStep& requested : board_.take_requested()) {
        const auto name_of = [](const auto& it) { return it.first->name; };
        const ConverterSpec* converter =
            std::ranges::find(identities_, requested.converter, name_of)->first;
        const Recipe& chosen = requested.is_handed_over
                                   ? recipe_for_source(*converter, Action::kCombine, requested.name)
                                   : recipe({converter, Action::kCombine, {}, ""});
        steps.push_back(finish({.recipe = &chosen,
                                .subject = std::move(requested.name),
                                .inputs = std::move(requested.inputs),
                                .requesters = std::move(requested.sources),
                                .input_bytes = requested.input_bytes,
                                .request = requested.type}));
    }
    return steps;
}

Step Planner::export_to(const std::string& folder, const std::vector<std::string>& languages,
                        const ConverterSpec& converter, std::span<const Source> sources) {
    Step step{.recipe = &recipe({&converter, Action::kExport, {}, ""}),
              .subject = folder,
              .languages = languages};
    for (const Source& source : sources) {
        if (source.converter == &converter) {
            step.inputs.push_back({source.path, source.digest});
        }
    }
    return step;
}

}  // namespace kiln::pipeline
