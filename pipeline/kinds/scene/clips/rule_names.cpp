#include "pipeline/kinds/scene/clips/rule_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "pipeline/kinds/scene/names.h"
#include "pipeline/kinds/scene/spec/settings.h"
#include "pipeline/names/glob.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// Returns whether a pattern has no wildcard.
bool is_plain_name(std::string_view pattern) {
    return pattern.find_first_of("*?[{") == std::string_view::npos;
}

std::vector<std::string_view> short_names(const formats::Scene& scene) {
    std::vector<std::string_view> names;
    names.reserve(scene.nodes.size());
    for (const formats::SceneNode& node : scene.nodes) {
        names.push_back(formats::without_namespace(node.name));
    }
    return names;
}

/// A glob would take a slash for the end of a folder.
std::string without_slashes(std::string text) {
    std::ranges::replace(text, '/', '_');
    return text;
}

std::multimap<std::string, std::uint32_t> nodes_by_name(const formats::Scene& scene) {
    std::multimap<std::string, std::uint32_t> nodes;
    for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
        nodes.emplace(name_for_matching(scene.nodes[node]), node);
    }
    return nodes;
}

template <class Test>
std::vector<std::uint32_t> indices_where(const std::vector<std::string>& paths, Test test) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t index = 0; index < paths.size(); ++index) {
        if (test(paths[index])) {
            indices.push_back(index);
        }
    }
    return indices;
}

}  // namespace

bool matches_name(std::string_view pattern, std::string_view name) {
    const std::string own = canonical(name);
    return own == canonical(pattern) ||
           Glob(without_slashes(std::string(pattern))).matches(without_slashes(own));
}

void check_name_exists(std::string_view key, std::string_view pattern, std::string_view things,
                       std::span<const std::string_view> names, Conversion& conversion) {
    const auto fits = [&](std::string_view name) { return matches_name(pattern, name); };
    if (is_plain_name(pattern) && std::ranges::none_of(names, fits)) {
        conversion.report({Code::kClipInvalid,
                           fmt::format("\"{}\" in the rule's {} is none of the scene's {}{}",
                                       pattern, key, things, suggest_or_list(pattern, names))});
    }
}

NodeFinder::NodeFinder(const formats::Scene& scene, Conversion& conversion)
    : scene_(scene), conversion_(conversion) {
    for (const formats::SceneNode& node : scene.nodes) {
        paths_.push_back((node.parent == kNoIndex ? "" : paths_[node.parent] + "/") +
                         name_for_matching(node));
    }
}

std::vector<std::uint32_t> NodeFinder::match(std::string_view pattern) const {
    const bool is_one_name = is_plain_name(pattern) && pattern.find('|') == std::string_view::npos;
    std::string spelled(is_one_name ? formats::without_namespace(pattern) : pattern);
    spelled = spelled.starts_with('|') ? spelled.substr(1) : "**|" + spelled;
    std::ranges::replace(spelled, '|', '/');
    const Glob glob(spelled);
    const std::vector<std::uint32_t> matches =
        indices_where(paths_, [&](const std::string& path) { return glob.matches(path); });
    // A name may look like a pattern, as "nodes[2]" does, which a glTF's unnamed node gets.
    const std::string literal = canonical(spelled);
    const auto is_literal = [&](const std::string& path) {
        return literal.starts_with("**/") ? ("/" + path).ends_with(literal.substr(2))
                                          : path == literal;
    };
    return matches.empty() ? indices_where(paths_, is_literal) : matches;
}

void NodeFinder::report_misfit(std::string_view key, std::string_view pattern,
                               const std::vector<std::uint32_t>& matches) const {
    if (matches.empty()) {
        conversion_.report({Code::kClipInvalid,
                            fmt::format("\"{}\" in the rule's {} names no node of the scene{}",
                                        pattern, key, did_you_mean(pattern, short_names(scene_)))});
        return;
    }
    const std::vector<std::string> paths = formats::node_paths(scene_);
    conversion_.report({Code::kClipInvalid,
                        fmt::format(R"("{}" in the rule's {} may be {} or {}; give the full path)",
                                    pattern, key, paths[matches[0]], paths[matches[1]])});
}

std::vector<std::uint32_t> NodeFinder::find_all(std::string_view key,
                                                const std::string& pattern) const {
    std::vector<std::uint32_t> matches = match(pattern);
    if (matches.empty() || (matches.size() > 1 && is_plain_name(pattern))) {
        report_misfit(key, pattern, matches);
    }
    return matches;
}

std::uint32_t NodeFinder::find_one(std::string_view key, const std::string& pattern) const {
    const std::vector<std::uint32_t> matches = match(pattern);
    if (matches.size() != 1) {
        report_misfit(key, pattern, matches);
    }
    return matches.size() == 1 ? matches.front() : kNoIndex;
}

void rename_joints(formats::Scene& scene, Conversion& conversion) {
    const std::vector<JointName> table = conversion.options().get(scene_settings::kJointNames);
    // A rule for a folder also matches scenes in which nothing moves.
    if (table.empty() || (std::ranges::none_of(scene.nodes, &formats::SceneNode::is_joint) &&
                          std::ranges::none_of(scene.takes, formats::moves_something))) {
        return;
    }
    // All are found before any is renamed, so that two names can be swapped.
    const NodeFinder finder(scene, conversion);
    std::map<std::uint32_t, std::string> new_names;
    for (const JointName& it : table) {
        new_names[finder.find_one(scene_settings::kJointNames.key, it.in_file)] = it.packed;
    }
    new_names.erase(kNoIndex);
    for (const auto& [node, name] : new_names) {
        scene.nodes[node].name = name;
    }
    const auto by_name = nodes_by_name(scene);
    for (const auto& [node, name] : new_names) {
        if (by_name.count(name_for_matching(scene.nodes[node])) > 1) {
            conversion.report(
                {Code::kClipInvalid,
                 fmt::format("the rule's joint-names gives two nodes the name \"{}\"; "
                             "give one of them another",
                             name)});
            break;
        }
    }
    make_names_distinct(scene);
}

}  // namespace kiln::pipeline
