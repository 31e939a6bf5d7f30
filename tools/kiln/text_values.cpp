#include "tools/kiln/text_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

constexpr std::string_view kGenderSuffix = ".gender";

/// Like a game, it may pass a value that no text uses, unless that looks like a slip.
Tag find_tag(const StringTable& table, std::string_view name) {
    const TagId id(canonical(name));
    std::vector<std::string_view> names;
    for (std::size_t index = 0; index < table.tag_count(); ++index) {
        if (table.tag(index).id == id) {
            return table.tag(index);
        }
        names.push_back(table.tag(index).name);
    }
    if (nearest(name, names)) {
        throw UsageError(
            fmt::format("no text has the tag <{}>{}", name, did_you_mean(name, names)));
    }
    return {id, name, TagType::kText};
}

Argument parse_value(const StringTable& table, const LabelList& labels, const Tag& tag,
                     std::string_view value) {
    if (tag.type == TagType::kLabel) {
        return {tag.id, find_label(table, labels, value)};
    }
    if (tag.type != TagType::kNumber) {
        return {tag.id, value};
    }
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    if (error != std::errc() || end != value.data() + value.size()) {
        throw UsageError(fmt::format("<{}> takes a whole number, not \"{}\"", tag.name, value));
    }
    return {tag.id, number};
}

}  // namespace

LabelId find_label(const StringTable& table, const LabelList& labels, std::string_view name) {
    const LabelId label(canonical(trim(name)));
    if (table.find(label)) {
        return label;
    }
    std::vector<std::string_view> names;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        names.push_back(labels.label(index).name);
    }
    throw UsageError(fmt::format("there is no label \"{}\"{}", name, did_you_mean(name, names)));
}

std::vector<Argument> parse_values(const StringTable& table, const LabelList& labels,
                                   const std::vector<std::string>& words) {
    std::vector<Argument> arguments;
    std::vector<Argument> genders;
    for (const std::string_view word : words) {
        const std::size_t equals = word.find('=');
        if (equals == std::string_view::npos) {
            throw UsageError(fmt::format("\"{}\" is not a value; write it as tag=value", word));
        }
        const std::string_view name = word.substr(0, equals);
        const std::string_view value = word.substr(equals + 1);
        if (name.ends_with(kGenderSuffix)) {
            const Tag tag = find_tag(table, name.substr(0, name.size() - kGenderSuffix.size()));
            genders.emplace_back(tag.id, "", GenderId(canonical(value)));
        } else {
            arguments.push_back(parse_value(table, labels, find_tag(table, name), value));
        }
    }
    for (const Argument& gender : genders) {
        const auto named = std::ranges::find(arguments, gender.tag, &Argument::tag);
        (named != arguments.end() ? *named : arguments.emplace_back(gender)).gender = gender.gender;
    }
    return arguments;
}

}  // namespace kiln::tools
