#include "pipeline/kinds/table/column_rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "formats/bytes/numbers_in_text.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/identifiers.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

const std::map<std::string_view, ColumnType> kTypes{
    {"id", ColumnType::kId},        {"int", ColumnType::kInteger}, {"float", ColumnType::kFloat},
    {"bool", ColumnType::kBoolean}, {"text", ColumnType::kText},   {"choice", ColumnType::kChoice},
    {"label", ColumnType::kLabel},  {"row", ColumnType::kRow}};

constexpr std::size_t kMostChoices = 256;

constexpr std::array kAssetKinds{Kind::kTexture, Kind::kSprite, Kind::kScene,   Kind::kClip,
                                 Kind::kSound,   Kind::kMap,    Kind::kTerrain, Kind::kRaw};

void read_type(const std::string& word, ColumnRule& rule) {
    std::vector<std::string_view> known{"note"};
    for (const auto& [name, type] : kTypes) {
        known.push_back(name);
        if (name == word) {
            rule.type = type;
        }
    }
    for (const Kind kind : kAssetKinds) {
        known.emplace_back(describe(kind));
        if (describe(kind) == word) {
            rule.type = ColumnType::kAsset;
            rule.asset = kind;
        }
    }
    if (std::ranges::count(known, word) == 0) {
        throw std::invalid_argument(
            fmt::format("\"{}\" is not a type{}", word, suggest_or_list(word, known)));
    }
}

/// Reads "1..500", "0.." or "..9".
void read_range(std::string_view range, ColumnRule& rule) {
    const auto read_end = [](std::string_view text, double& end) {
        const bool is_number = formats::read_only_number(text, end);
        return text.empty() || is_number;
    };
    const std::size_t dots = range.find("..");
    double least = rule.least;
    double most = rule.most;
    if (dots == std::string_view::npos || !read_end(trim(range.substr(0, dots)), least) ||
        !read_end(trim(range.substr(dots + 2)), most) || !(least <= most)) {
        throw std::invalid_argument(
            fmt::format("\"{}\" is not a range; write it as in 1..500, 0.5.. or ..9", range));
    }
    rule.least = std::max(rule.least, least);
    rule.most = std::min(rule.most, most);
}

void read_choices(std::string_view list, ColumnRule& rule) {
    while (!list.empty()) {
        const std::string_view typed = list.substr(0, list.find_first_of(",;|/"));
        list.remove_prefix(std::min(typed.size() + 1, list.size()));
        const std::string choice(trim(typed));
        if (choice.empty() || std::ranges::count(rule.choices, choice) > 0) {
            throw std::invalid_argument("one of the choices is empty, or is there twice");
        }
        if (rule.choices.size() == kMostChoices) {
            throw std::invalid_argument(fmt::format(
                "a column can have {} choices; make them the rows of a table", kMostChoices));
        }
        rule.choices.push_back(choice);
    }
    if (rule.choices.empty()) {
        throw std::invalid_argument("the choices must follow, as in \"choice fire / ice\"");
    }
}

void read_details(std::string_view details, ColumnRule& rule) {
    if (rule.type == ColumnType::kChoice) {
        read_choices(details, rule);
    } else if (details.empty()) {
        return;
    } else if (rule.type == ColumnType::kInteger || rule.type == ColumnType::kFloat) {
        read_range(details, rule);
    } else if (rule.type == ColumnType::kRow) {
        rule.table = typed_asset_name(details);
    } else {
        throw std::invalid_argument(
            fmt::format("\"{}\" cannot follow this type; delete it", details));
    }
}

}  // namespace

bool is_id_type(std::string_view type) { return type.size() < 16 && canonical(trim(type)) == "id"; }

std::optional<ColumnRule> read_column_rule(std::string_view heading, std::string_view type) {
    // A spreadsheet turns three dots into an ellipsis, which this undoes.
    std::string plain = canonical(to_nfkc(type));
    if (const std::size_t dots = plain.find("..."); dots != std::string::npos) {
        plain.erase(dots, 1);
    }
    ColumnRule rule{{to_field_name(to_nfc(std::string(heading)))}, std::string(trim(heading))};
    rule.is_optional = std::erase(plain, '?') > 0;
    const std::string_view whole = trim(plain);
    const std::string word(whole.substr(0, whole.find_first_of(" \n")));
    if (word == "note" || word == "notes") {
        return std::nullopt;
    }
    if (word.empty() || rule.name.empty()) {
        throw std::invalid_argument(
            "a column needs a heading, and under that a type; \"note\" leaves it out");
    }
    read_type(word, rule);
    if (rule.type == ColumnType::kInteger) {
        rule.least = INT32_MIN;
        rule.most = INT32_MAX;
    }
    rule.is_optional =
        rule.type == ColumnType::kText || (rule.is_optional && rule.type != ColumnType::kId);
    read_details(trim(whole.substr(word.size())), rule);
    return rule;
}

}  // namespace kiln::pipeline
