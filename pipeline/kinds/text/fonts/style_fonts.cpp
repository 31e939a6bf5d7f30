#include "pipeline/kinds/text/fonts/style_fonts.h"

#include <algorithm>
#include <cmath>

#include "formats/bytes/format_error.h"
#include "pipeline/kinds/text/spec/font_settings.h"

namespace kiln::pipeline {
namespace {

constexpr double kRubyScale = 0.5;

}  // namespace

StyleFonts::StyleFonts(std::vector<FontRule>& fonts, const TagRules& tags, const Options& options)
    : fonts_(fonts), is_needed_(std::ranges::any_of(tags.by_name, [](const auto& it) {
          return it.second.style.changes_font() || it.second.style.is_ruby;
      })) {
    for (std::size_t font = 0; font < fonts_.size(); ++font) {
        parts_.push_back(read_parts(font, options));
        plain_sizes_.push_back(options.get(text_settings::kFontSize, fonts_[font].name));
    }
    // A font may combine one that combines others.
    for (std::size_t through = 0; through < parts_.size(); ++through) {
        for (Parts& parts : parts_) {
            if (!parts_[through].contains(through) && parts.erase(through) > 0) {
                parts.insert(parts_[through].begin(), parts_[through].end());
            }
        }
    }
}

/// Returns the number of fonts if none has the name.
std::size_t StyleFonts::index_of(std::string_view name) const {
    return std::ranges::find(fonts_, name, &FontRule::name) - fonts_.begin();
}

StyleFonts::Parts StyleFonts::read_parts(std::size_t font, const Options& options) const {
    const std::string& name = fonts_[font].name;
    Parts parts;
    for (const std::string& part : options.get(text_settings::kFontCombines, name)) {
        parts.insert(index_of(part));
    }
    if (!parts.empty()) {
        return parts;
    }
    for (std::size_t start = 0; start < name.size();) {
        const std::size_t end = std::min(name.find_first_of("-_", start), name.size());
        parts.insert(index_of(name.substr(start, end - start)));
        start = end + 1;
    }
    return parts.contains(fonts_.size()) ? Parts{font} : parts;
}

/// Returns the font that has all the parts of the inner one, and the most of the outer one's.
std::size_t StyleFonts::combine(std::size_t outer, std::size_t inner) const {
    Parts both = parts_[outer];
    both.insert(parts_[inner].begin(), parts_[inner].end());
    std::size_t best = inner;
    for (std::size_t font = 0; font < parts_.size(); ++font) {
        const Parts& parts = parts_[font];
        if (parts.size() > parts_[best].size() && std::ranges::includes(both, parts) &&
            std::ranges::includes(parts, parts_[inner])) {
            best = font;
        }
    }
    return best;
}

/// A font of the same size as another is a variant of it, such as bold. It stays one where a
/// language or a platform resizes only the other.
bool StyleFonts::is_variant_of(std::size_t font, std::size_t other) const {
    const int size = fonts_[font].size;
    return size == fonts_[other].size ||
           (size == plain_sizes_[font] && size == plain_sizes_[other]);
}

/// Returns the font of the text within a style. A variant of the font around it, such as bold,
/// keeps that size.
std::uint16_t StyleFonts::within(std::size_t outer, std::size_t first, const StyleRule& style) {
    const std::size_t around = declared(outer);
    const std::size_t font = style.font.empty() ? around : combine(around, index_of(style.font));
    const bool brings_size = !is_variant_of(font, around) && !is_variant_of(font, declared(first));

    double size = fonts_[outer].size;
    if (style.size > 0) {
        size = style.size;
    } else if (style.scale == 0 && brings_size) {
        size = fonts_[font].size;
    } else if (style.scale == 0 && style.is_ruby) {
        size *= kRubyScale;
    }
    return at_size(font, style.scale > 0 ? size * style.scale : size);
}

std::uint16_t StyleFonts::at_size(std::size_t font, double size) {
    FontRule resized = fonts_[font];
    resized.size = static_cast<int>(
        std::clamp<std::int64_t>(std::llround(size), 1, text_settings::kFontSize.most));
    if (resized.size == fonts_[font].size) {
        return static_cast<std::uint16_t>(font);
    }
    resized.line_height =
        (resized.line_height * resized.size + fonts_[font].size / 2) / fonts_[font].size;
    resized.resized_from = font;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(fonts_, resized) - fonts_.begin());
    if (index > UINT16_MAX) {
        throw formats::FormatError("the styles need more than 65,535 fonts and sizes");
    }
    if (index == fonts_.size()) {
        fonts_.push_back(std::move(resized));
    }
    return static_cast<std::uint16_t>(index);
}

std::vector<std::uint16_t> StyleFonts::fonts_of(const Markup& markup, std::uint16_t first) {
    if (!is_needed_) {
        return {};
    }
    std::vector<std::uint16_t> fonts;
    std::vector<std::uint16_t> open{first};
    for (const Segment& segment : markup) {
        std::uint16_t font = open.back();
        if (segment.kind == Segment::Kind::kClosingTag && open.size() > 1) {
            open.pop_back();
        } else if (segment.kind == Segment::Kind::kTag && !segment.is_value()) {
            const StyleRule& style = segment.rule->style;
            const bool has_reading = segment.starts_ruby();
            font = style.changes_font() || has_reading ? within(font, first, style) : font;
            open.push_back(has_reading ? open.back() : font);
        }
        fonts.push_back(font);
    }
    return fonts;
}

void StyleFonts::add_sizes(const Catalog& catalog, std::span<const Room> rooms) {
    std::set<std::pair<std::string_view, std::uint16_t>> label_tags;
    for (std::size_t index = 0; is_needed_ && index < rooms.size(); ++index) {
        for (const std::size_t first : rooms[index].fonts()) {
            for (const TextForm& form : catalog.strings[index].forms) {
                const auto fonts = fonts_of(form.markup, static_cast<std::uint16_t>(first));
                for (std::size_t at = 0; at < fonts.size(); ++at) {
                    if (const std::string_view tag = form.markup[at].name_tag(); !tag.empty()) {
                        label_tags.emplace(tag, fonts[at]);
                    }
                }
            }
        }
    }
    for (const auto& [tag, font] : label_tags) {
        for (const std::size_t name : catalog.names.find(tag)->second) {
            for (const TextForm& form : catalog.strings[name].forms) {
                fonts_of(form.markup, font);
            }
        }
    }
}

}  // namespace kiln::pipeline
