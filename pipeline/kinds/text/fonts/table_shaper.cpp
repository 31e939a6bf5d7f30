#include "pipeline/kinds/text/fonts/table_shaper.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "formats/bytes/format_error.h"
#include "kiln/grammar.h"
#include "pipeline/kinds/text/fonts/atlas.h"
#include "pipeline/kinds/text/fonts/string_shaper.h"
#include "pipeline/kinds/text/fonts/typed_letters.h"
#include "pipeline/kinds/text/fonts/word_shaper.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/kinds/text/values/number_stand_in.h"
#include "pipeline/kinds/text/values/upper_case.h"
#include "pipeline/kinds/text/values/upper_forms.h"
#include "pipeline/names/project_paths.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kValueEdges = 2;

/// A shaper can give more glyphs than it got characters.
constexpr std::size_t kGlyphsPerTypedCharacter = 2;

/// A list counts as all its items.
std::size_t count_values(const ShapedForm& form) {
    std::size_t count = 0;
    for (const Slot& slot : form.paragraph.slots) {
        count += slot.tag->rule->max_items;
    }
    return count;
}

/// Returns whether a form is laid out alike whatever the game passes, in one font that has all of
/// it.
bool is_fixed_text(const ShapedForm& form, std::uint16_t font) {
    const std::vector<Character>& text = form.paragraph.characters;
    return form.paragraph.slots.empty() && form.rubies.empty() && form.missing.empty() &&
           std::ranges::count(text, font, &Character::font) == std::ssize(text);
}

class FontPass;

/// What the passes of one table share. A style hands a value on to the pass of its own font.
struct Passes {
    const FitJob& job;
    FontSet& fonts;
    ParagraphAnalyzer& analyzer;
    StringShaper& strings;
    PackedStrings& table;
    TextExtents& extents;
    std::vector<Diagnostic>& faults;
    std::map<std::uint16_t, std::unique_ptr<FontPass>> by_font;

    FontPass& of(std::uint16_t font);
};

/// Shapes the strings that start in one font, and adds the glyphs of the values that are shown in
/// it.
class FontPass {
public:
    FontPass(Passes& passes, std::uint16_t font)
        : passes_(passes),
          job_(passes.job),
          font_(font),
          shaper_(passes.fonts[font]),
          table_(passes.table),
          strings_(passes.strings),
          words_(shaper_, font, passes.analyzer),
          missing_(job_, font, shaper_.faces(), passes.faults),
          typed_(table_, job_.written_in()) {}

    void shape_strings() {
        for (std::size_t index = 0; index < job_.rooms.size(); ++index) {
            if (job_.rooms[index].has_font(font_)) {
                shape_boxed(index);
            }
        }
    }

    /// All passes must have shaped their strings.
    void finish_values() {
        shaper_.stop_caching();
        for (std::uint32_t frame = 0; frame < strings_.surroundings(font_).frames.size(); ++frame) {
            join_names(frame);
        }
        typed_.add_to(shaper_, strings_.surroundings(font_).neighbors, missing_);
    }

    /// All passes must have finished their values.
    void widen_glyph_buffer() {
        std::size_t added = 0;
        for (const std::uint16_t font : fonts_of_names_) {
            added = std::max(added, strings_.surroundings(font).most_added_glyphs);
        }
        const std::size_t most = most_glyphs_ + most_names_ * added;
        table_.glyph_buffer_size =
            std::max(table_.glyph_buffer_size, static_cast<std::uint32_t>(most));
    }

private:
    struct ShapedName {
        std::uint32_t number;
        std::string_view case_name;
        ShapedForm shaped;
    };

    void shape_boxed(std::size_t index) {
        const CheckedString& string = job_.catalog.strings[index];
        PackedString& packed = table_.strings[index];
        job_.rooms[index].for_each_box([&](const BoxRule& box) {
            const auto number = static_cast<std::uint16_t>(&box - job_.rules.boxes.data());
            if (box.font == font_ && &box == job_.rooms[index].box) {
                packed.details.box = number;
            } else if (box.font == font_) {
                packed.further_boxes.push_back(number);
            }
        });
        const BaseDirection direction = packed.details.right_to_left != 0
                                            ? BaseDirection::kRightToLeft
                                            : BaseDirection::kLeftToRight;
        for (std::size_t at = 0; at < string.forms.size(); ++at) {
            const TextForm& form = string.forms[at];
            if (!is_chosen_in(layout::kStandingAlone, string, form)) {
                continue;
            }
            BoxedText shaped = shape_form(string, form, direction);
            most_glyphs_ = std::max(most_glyphs_, shaped.most_glyphs);
            packed.forms[at].shapings.push_back({font_, 0, std::move(shaped.ops)});
            if (string.forms.size() == 1 && form.selectors.empty() &&
                job_.rooms[index].font() == font_) {
                passes_.extents[index] = shaped.extent;
            }
        }
    }

    BoxedText shape_form(const CheckedString& string, const TextForm& form,
                         BaseDirection direction) {
        if (direction == BaseDirection::kLeftToRight) {
            if (std::optional<BoxedText> plain = words_.shape(form.markup)) {
                return std::move(*plain);
            }
        }
        ShapedForm shaped = strings_.shape(form.markup, direction, font_);
        BoxedText text{std::move(shaped.ops), add_values(shaped, *form.row)};
        most_names_ = std::max(most_names_, count_values(shaped));
        report_missing(string, *form.row, shaped);
        if (is_fixed_text(shaped, font_)) {
            text.extent = shaper_.measure(shaped.paragraph.characters, shaped.glyphs);
        }
        return text;
    }

    /// Adds the glyphs that a form's values need, and returns the most glyphs that it can have with
    /// them.
    std::size_t add_values(const ShapedForm& shaped, const Row& row) {
        std::size_t glyphs = shaped.glyph_count();
        for (const Slot& slot : shaped.paragraph.slots) {
            const std::uint16_t font = shaped.paragraph.characters[slot.index].font;
            glyphs += kValueEdges;
            if (slot.tag->type == TagType::kLabel) {
                fonts_of_names_.insert(font);
                glyphs += passes_.of(font).longest_name(*slot.tag);
            } else if (has_pattern(slot.tag->type)) {
                fonts_of_names_.insert(font);
                glyphs += slot.tag->rule->max_items *
                          passes_.of(font).longest_pattern_form(*slot.tag, row);
            } else if (slot.tag->type != TagType::kIcon) {
                passes_.of(font).typed_.note(*slot.tag, row);
                const std::size_t each =
                    slot.tag->use.is_upper != 0 ? kMostCapitals : kGlyphsPerTypedCharacter;
                glyphs += slot.tag->type == TagType::kNumber
                              ? longest_number(*slot.tag, table_)
                              : slot.tag->rule->max_chars * each + slot.tag->format.width;
            }
        }
        return glyphs;
    }

    /// Shapes the forms of a date, a time or a list when it is first met.
    std::size_t longest_pattern_form(const Segment& tag, const Row& row) {
        const auto [longest, is_new] = longest_pattern_forms_.try_emplace(tag.use.pattern, 0);
        const ValuePattern& pattern = job_.catalog.patterns[tag.use.pattern];
        const BaseDirection of_list = pattern.record.right_to_left != 0
                                          ? BaseDirection::kRightToLeft
                                          : BaseDirection::kLeftToRight;
        std::set<char32_t> missing;
        for (std::size_t at = 0; is_new && at < pattern.forms.size(); ++at) {
            ShapedForm shaped = strings_.shape(
                pattern.forms[at],
                tag.type == TagType::kList ? of_list : BaseDirection::kOfFirstLetter, font_);
            longest->second = std::max(longest->second, add_values(shaped, row));
            missing.merge(shaped.missing[font_]);
            table_.patterns[tag.use.pattern].forms[at].shapings.push_back(
                {font_, ++name_count_, std::move(shaped.ops)});
        }
        missing_.report_in_value(tag, row, missing);
        return longest->second;
    }

    /// Shapes the tag's names when it is first met.
    std::size_t longest_name(const Segment& tag) {
        const std::uint32_t place = tag.use.is_upper != 0 ? layout::kInUpperCaseText : 0;
        const auto [longest, is_new] = longest_names_.try_emplace({tag.value, place}, 0);
        if (is_new) {
            for (const std::size_t index : job_.catalog.names.at(tag.value)) {
                longest->second = std::max(longest->second, shape_name(index, place));
            }
        }
        return longest->second;
    }

    std::size_t shape_name(std::size_t index, std::uint32_t place) {
        const CheckedString& name = job_.catalog.strings[index];
        std::size_t most = 0;
        for (std::size_t at = 0; at < name.forms.size(); ++at) {
            const TextForm& form = name.forms[at];
            if (!is_chosen_in(place, name, form)) {
                continue;
            }
            const auto [known, is_new] = names_[index].try_emplace(at);
            if (is_new) {
                known->second = {++name_count_, case_of(form.selectors),
                                 strings_.shape(form.markup, BaseDirection::kOfFirstLetter, font_)};
                report_missing(name, *form.row, known->second.shaped);
                table_.strings[index].forms[at].shapings.push_back(
                    {font_, name_count_, known->second.shaped.ops});
            }
            most = std::max(most, add_values(known->second.shaped, *form.row));
        }
        return most;
    }

    void join_names(std::uint32_t frame) {
        const StringShaper::Frame& words = *strings_.surroundings(font_).frames[frame];
        for (const std::size_t index : job_.catalog.names.at(words.tag)) {
            const auto forms = std::views::values(names_.at(index));
            const bool has_case =
                std::ranges::count(forms, words.case_name, &ShapedName::case_name) > 0;
            for (const ShapedName& form : forms) {
                if (form.case_name == (has_case ? words.case_name : "")) {
                    strings_.join(font_, frame, form.number, form.shaped);
                }
            }
        }
    }

    void report_missing(const CheckedString& string, const Row& row, const ShapedForm& shaped) {
        for (const auto& [font, missing] : shaped.missing) {
            passes_.of(font).missing_.report_in_text(string, row, missing);
        }
    }

    Passes& passes_;
    const FitJob& job_;
    std::uint16_t font_;
    FontShaper& shaper_;
    PackedStrings& table_;
    StringShaper& strings_;
    WordShaper words_;
    MissingGlyphs missing_;
    TypedLetters typed_;

    /// By the indices of their string and their form.
    std::map<std::size_t, std::map<std::size_t, ShapedName>> names_;
    std::uint32_t name_count_ = 0;
    std::map<std::pair<std::string, std::uint32_t>, std::size_t> longest_names_;
    std::map<std::uint16_t, std::size_t> longest_pattern_forms_;
    std::size_t most_glyphs_ = 0;
    std::size_t most_names_ = 0;
    std::set<std::uint16_t> fonts_of_names_;
};

FontPass& Passes::of(std::uint16_t font) {
    std::unique_ptr<FontPass>& pass = by_font[font];
    if (pass == nullptr) {
        pass = std::make_unique<FontPass>(*this, font);
    }
    return *pass;
}

TextExtents run_passes(const FitJob& job, FontSet& fonts, StyleFonts& styles, TableIndex& index,
                       PackedStrings& table, std::vector<Diagnostic>& faults) {
    std::set<std::uint16_t> box_fonts;
    for (const Room& room : job.rooms) {
        room.for_each_box([&](const BoxRule& box) {
            if (box.font && fonts.is_usable(*box.font)) {
                box_fonts.insert(static_cast<std::uint16_t>(*box.font));
            }
        });
    }
    TextExtents extents(job.rooms.size());
    if (box_fonts.empty()) {
        return extents;
    }
    ParagraphAnalyzer analyzer(
        job.written_in(),
        job.options.get_for_language(text_settings::kLanguageKeepWords, job.written_in()),
        digit_stand_in(table.numbers));
    StringShaper strings(fonts, styles, analyzer, index);
    Passes passes{job, fonts, analyzer, strings, table, extents, faults};
    for (const std::uint16_t font : box_fonts) {
        passes.of(font).shape_strings();
    }
    for (const auto& [font, pass] : passes.by_font) {
        pass->finish_values();
    }
    for (const auto& [font, pass] : passes.by_font) {
        pass->widen_glyph_buffer();
    }
    return extents;
}

void add_boxes(const BoxRules& rules, PackedStrings& table) {
    for (const BoxRule& box : rules.boxes) {
        table.boxes.push_back({box.name,
                               {.width = static_cast<float>(box.width),
                                .lines = static_cast<std::uint32_t>(box.lines),
                                .font = static_cast<std::uint16_t>(box.font.value_or(0)),
                                .alignment = box.alignment},
                               static_cast<std::uint8_t>(box.least_percent % 100)});
    }
}

}  // namespace

ShapedTable shape_table(const FitJob& job, std::vector<Faces> faces, StyleFonts& styles,
                        TableIndex& index, PackedStrings& table, std::vector<Diagnostic>& faults) {
    add_boxes(job.rules, table);
    FontSet fonts(job, std::move(faces));
    ShapedTable shaped{.extents = run_passes(job, fonts, styles, index, table, faults)};
    const std::vector<FontShaper*> used = fonts.used();
    try {
        shaped.atlas = used.empty() ? AtlasImage() : draw_atlas(used);
    } catch (const formats::FormatError& error) {
        faults.push_back({.code = Code::kFontUnusable,
                          .message = fmt::format("a font cannot be drawn for {}: {}",
                                                 job.catalog.language, error.what()),
                          .file = kSettingsFile,
                          .language = job.catalog.language});
    }
    table.fonts = fonts.take_packed();
    return shaped;
}

}  // namespace kiln::pipeline
