#include "pipeline/kinds/texture/spec/map_name.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

using NameWords = std::span<const std::string_view>;

constexpr std::size_t kMostWords = 3;

constexpr auto kNormalWords = std::to_array<std::string_view>(
    {"n", "nm", "nor", "nrm", "nrml", "norm", "normal", "normals", "normalmap", "ddn"});
constexpr auto kOpenGlWords = std::to_array<std::string_view>({"gl", "ogl", "opengl"});
constexpr auto kDirectXWords = std::to_array<std::string_view>({"dx", "directx"});

constexpr auto kGrayWords =
    std::to_array<std::string_view>({"ao",           "occlusion",  "ambientocclusion",
                                     "cavity",       "curvature",  "disp",
                                     "displacement", "gloss",      "glossiness",
                                     "height",       "heightmap",  "metallic",
                                     "metalness",    "opacity",    "rough",
                                     "roughness",    "smoothness", "specularlevel",
                                     "thickness",    "bumpmap",    "roughnessmap",
                                     "aomap"});
constexpr auto kAmbiguousGrayWords = std::to_array<std::string_view>(
    {"metal", "bump", "depth", "occ", "spec", "translucent", "h", "m", "o", "r"});

constexpr auto kPackedWords = std::to_array<std::string_view>(
    {"orm", "rma", "mra", "mrao", "rmao", "maskmap", "metallicsmoothness", "metallicgloss",
     "metallicroughness", "metalroughness", "roughnessmetallic", "roughnessmetalness",
     "occlusionroughmetal", "occlusionroughnessmetallic", "occlusionroughnessmetalness",
     "roughao"});
constexpr auto kAmbiguousPackedWords = std::to_array<std::string_view>({"arm", "mask", "mr", "rm"});

/// These count even without a separator before them, as in "cliffnormals".
constexpr auto kUnmarkedNormalWords =
    std::to_array<std::string_view>({"normal", "normals", "normalmap", "nrm"});
constexpr auto kUnmarkedGrayWords = std::to_array<std::string_view>(
    {"roughness", "metallic", "metalness", "occlusion", "displacement"});

/// These may follow the words for a map's type.
constexpr auto kDetailWords = std::to_array<std::string_view>({"lod", "png", "jpg", "exr", "var"});

struct NameWord {
    std::string text;  ///< It is in lower case.
    std::size_t start = 0;
};

bool is_among(std::string_view word, NameWords words) {
    return std::ranges::count(words, word) > 0;
}

bool ends_in_any(std::string_view word, NameWords endings) {
    return std::ranges::any_of(endings, [&](std::string_view it) { return word.ends_with(it); });
}

bool is_ascii_upper(char it) { return it >= 'A' && it <= 'Z'; }
bool is_ascii_lower(char it) { return it >= 'a' && it <= 'z'; }
bool is_ascii_digit(char it) { return it >= '0' && it <= '9'; }

/// "Rock01_NormalGL_2K" has the words rock, 01, normal, gl and 2k.
std::vector<NameWord> split_words(std::string_view name) {
    std::vector<NameWord> words;
    char last = ' ';
    for (std::size_t at = 0; at < name.size(); last = name[at++]) {
        constexpr std::string_view kSeparators = "_-. ";
        const char letter = name[at];
        if (kSeparators.find(letter) != std::string_view::npos) {
            continue;
        }
        const bool starts_word = is_ascii_upper(letter) && is_ascii_lower(last);
        const bool starts_number = is_ascii_digit(letter) && !is_ascii_digit(last);
        if (starts_word || starts_number || kSeparators.find(last) != std::string_view::npos) {
            words.push_back({.start = at});
        }
        words.back().text +=
            is_ascii_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return words;
}

bool is_resolution(const NameWord& word) {
    return word.text.size() > 1 && word.text.ends_with('k') &&
           word.text.find_first_not_of("0123456789") == word.text.size() - 1;
}

bool is_detail(const NameWord& word) {
    return is_resolution(word) || std::ranges::all_of(word.text, is_ascii_digit) ||
           is_among(word.text, kDetailWords);
}

std::string joined(std::span<const NameWord> words) {
    std::string text;
    for (const NameWord& word : words) {
        text += word.text;
    }
    return text;
}

/// Returns whether the text is a word for a normal map, and then one for a convention.
bool names_convention(std::string_view text, NameWords conventions) {
    return std::ranges::any_of(conventions, [&](std::string_view it) {
        return text.ends_with(it) &&
               is_among(text.substr(0, text.size() - it.size()), kNormalWords);
    });
}

std::optional<MapName> look_up_ending(std::string_view text) {
    const bool is_directx = names_convention(text, kDirectXWords);
    if (is_directx || names_convention(text, kOpenGlWords)) {
        return MapName{.is_directx = is_directx};
    }
    if (is_among(text, kNormalWords)) {
        return MapName{.is_ambiguous = true};
    }
    if (is_among(text, kPackedWords) || is_among(text, kAmbiguousPackedWords)) {
        return MapName{.type = MapType::kPacked, .is_ambiguous = !is_among(text, kPackedWords)};
    }
    if (is_among(text, kGrayWords) || is_among(text, kAmbiguousGrayWords)) {
        return MapName{.type = MapType::kGray, .is_ambiguous = !is_among(text, kGrayWords)};
    }
    return std::nullopt;
}

/// The longest ending wins, so that "metallic_roughness" is not taken for "roughness".
std::optional<MapName> read_ending(std::string_view name, std::span<const NameWord> words,
                                   bool is_from_unreal) {
    for (std::size_t count = std::min(words.size(), kMostWords); count > 0; --count) {
        const std::span<const NameWord> ending = words.last(count);
        std::optional<MapName> map = look_up_ending(joined(ending));
        if (!map) {
            continue;
        }
        const bool is_letter = count == 1 && ending.front().text.size() == 1;
        if (is_letter && (words.size() == 1 || (map->type == MapType::kGray && !is_from_unreal))) {
            return std::nullopt;
        }
        map->before = name.substr(0, ending.front().start);
        map->after = name.substr(ending.back().start + ending.back().text.size());
        return map;
    }
    return std::nullopt;
}

/// A word for a normal map may stand anywhere, as in "normal_rock", since the pixels are checked
/// too.
std::optional<MapName> read_unmarked_name(std::span<const NameWord> words) {
    if (!words.empty() && ends_in_any(words.back().text, kUnmarkedGrayWords)) {
        return MapName{.type = MapType::kGray};
    }
    const auto is_normal = [](const NameWord& it) {
        return it.text.size() > 2 &&
               (is_among(it.text, kNormalWords) || ends_in_any(it.text, kUnmarkedNormalWords));
    };
    if (std::ranges::any_of(words, is_normal)) {
        return MapName{.is_ambiguous = true};
    }
    return std::nullopt;
}

/// "DirectX" is split into two words.
bool mentions_directx(std::span<const NameWord> words) {
    return std::ranges::count(words, "dx", &NameWord::text) > 0 ||
           joined(words).find("directx") != std::string::npos;
}

}  // namespace

std::optional<MapName> read_map_name(std::string_view path) {
    const std::string_view name = without_extension(file_name(path));
    std::vector<NameWord> words = split_words(without_language(name));
    const bool has_resolution = std::ranges::any_of(words, is_resolution);
    const bool is_from_unreal = words.size() > 2 && words.front().text == "t";
    while (!words.empty() && is_detail(words.back())) {
        words.pop_back();
    }
    std::optional<MapName> map = read_ending(name, words, is_from_unreal);
    if (map) {
        map->is_from_library = has_resolution || is_from_unreal;
    } else {
        map = read_unmarked_name(words);
    }
    if (map && map->type == MapType::kNormal && map->is_ambiguous) {
        map->is_directx = mentions_directx(words);
    }
    return map;
}

bool holds_only_details(std::string_view text) {
    return std::ranges::all_of(split_words(text), is_detail);
}

}  // namespace kiln::pipeline
