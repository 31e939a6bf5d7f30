#include "pipeline/kinds/text/fonts/alphabet.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <map>

#include "pipeline/kinds/text/fonts/emoji.h"
#include "pipeline/kinds/text/fonts/kerning.h"
#include "pipeline/kinds/text/fonts/letter_runs.h"
#include "pipeline/kinds/text/fonts/name_characters.h"
#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/kinds/text/values/upper_case.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using layout::Direction;

/// How much wider than the language's widest letter a name's letter may be, and still be set as
/// wide as that one. The side bearings take up most of such a difference.
constexpr float kMostTightening = 1.1F;

Glyphs shape_alone(FontShaper& shaper, char32_t code, bool right_to_left) {
    const Character character{code, static_cast<std::uint8_t>(right_to_left ? 1 : 0)};
    Glyphs glyphs;
    shaper.shape({&character, 1}, 0, glyphs);
    return glyphs;
}

std::optional<layout::Letter> make_letter(FontShaper& shaper, char32_t character) {
    const Direction direction = direction_of(character);
    const Glyphs plain = shape_alone(shaper, character, direction == Direction::kRightToLeft);
    if (plain.empty() || std::ranges::any_of(plain, &Glyph::is_missing)) {
        return std::nullopt;
    }
    const bool mirrors = u_isMirrored(static_cast<UChar32>(character)) != 0;
    return layout::Letter{
        .character = character,
        .shape = plain[0].shape,
        .mirrored_shape =
            mirrors ? shape_alone(shaper, character, true).at(0).shape : plain[0].shape,
        .direction = direction,
        .needs_shaper = static_cast<std::uint8_t>(needs_shaping(character) || plain.size() > 1)};
}

void add_reachable_glyphs(FontShaper& shaper, std::set<char32_t> characters) {
    if (std::ranges::none_of(characters, needs_shaping)) {
        return;
    }
    constexpr char32_t kDottedCircle = 0x25cc;  // What a mark without a letter sits on.
    characters.insert(kDottedCircle);
    for (const auto& [run, group] : group_by_run(shaper, characters)) {
        if (std::ranges::any_of(group.characters, needs_shaping)) {
            formats::Face& face = shaper.faces()[run.first];
            for (const std::uint32_t id :
                 face.reachable_glyphs(group.characters, {run.second, group.right_to_left})) {
                shaper.image_of(run.first, id);
            }
        }
    }
}

/// Sends the parts of emoji to the game's shaper, in the face of the typed emoji, and adds the
/// glyphs of all the sequences that they can form there.
void add_emoji_sequences(FontShaper& shaper, const std::set<char32_t>& characters) {
    const auto is_in_color = [&](char32_t it) {
        return it > '~' && starts_emoji(it) && shaper.faces()[shaper.traits(it).face].has_colors();
    };
    const auto emoji = std::ranges::find_if(characters, is_in_color);
    if (emoji == characters.end() || std::ranges::none_of(characters, is_emoji_part)) {
        return;
    }
    const std::uint16_t face = shaper.traits(*emoji).face;
    for (layout::Letter& letter : shaper.packed().letters) {
        if (const std::optional<std::uint32_t> shape =
                is_emoji_part(letter.character) ? shaper.shape_in_face(face, letter.character)
                                                : std::nullopt) {
            letter = {letter.character, *shape, *shape, letter.direction, 1};
        }
    }
    const std::u32string run(characters.begin(), characters.end());
    for (const std::uint32_t id :
         shaper.faces()[face].reachable_glyphs(run, {shaper.usual_script()})) {
        shaper.image_of(face, id);
    }
}

/// Returns the widest advance among these letters, when each is kerned against itself.
float widest_advance(const PackedFont& font, const std::set<char32_t>& characters) {
    std::map<std::uint32_t, float> closer;
    for (const layout::Kerning& pair : font.kerning) {
        if (pair.left == pair.right) {
            closer[pair.left] = std::min(pair.distance, 0.0F);
        }
    }
    float widest = 0;
    for (const layout::Letter& letter : font.letters) {
        const layout::Shape& shape = font.shapes[letter.shape];
        if (characters.contains(letter.character) && !is_blank(letter.character)) {
            widest = std::max(widest, shape.advance + closer[shape.image]);
        }
    }
    return widest;
}

/// Sets a letter in at most this width, and returns whether it could.
bool tighten(FontShaper& shaper, float widest, layout::Letter& letter) {
    layout::Shape shape = shaper.packed().shapes[letter.shape];
    if (shape.advance <= widest) {
        return true;
    }
    if (shape.advance > widest * kMostTightening || letter.needs_shaper != 0) {
        return false;
    }
    shape.advance = widest;
    letter.shape = letter.mirrored_shape = shaper.shape_index(shape);
    return true;
}

}  // namespace

std::u32string typed_characters(const TagRule& tag, const std::string& language) {
    std::set<char32_t> characters(tag.more_characters.begin(), tag.more_characters.end());
    if (!tag.characters.empty()) {
        characters.insert(tag.characters.begin(), tag.characters.end());
        return {characters.begin(), characters.end()};
    }
    if (tag.type != TagType::kChoice || tag.is_open) {
        const std::u32string letters = usual_letters(language);
        characters.insert(letters.begin(), letters.end());
    }
    for (std::string_view rest : tag.choices) {
        while (!rest.empty()) {
            characters.insert(take_character(rest));
        }
    }
    for (char32_t character = ' '; character <= '~'; ++character) {
        characters.insert(character);
    }
    return {characters.begin(), characters.end()};
}

std::u32string number_characters(const layout::NumberStyle& style) {
    std::u32string characters(style.digits.begin(), style.digits.end());
    characters.append(style.minus.begin(), std::ranges::find(style.minus, 0));
    return characters + style.separator;
}

std::u32string format_characters(const NumberFormat& format, const PackedStrings& table) {
    const layout::NumberSigns& signs = table.signs;
    std::u32string characters;
    if (format.notation == Notation::kPercent) {
        const layout::PercentStyle percent = table.percent_style.value_or(kPlainPercent);
        for (const auto& affix : {percent.positive.before, percent.positive.after,
                                  percent.negative.before, percent.negative.after}) {
            characters.append(affix.begin(), std::ranges::find(affix, 0));
        }
        // `number_characters` has the minus, which a font need have only for a tag that can show
        // it.
        std::erase_if(characters,
                      [&](char32_t it) { return std::ranges::count(table.numbers.minus, it) > 0; });
    }
    if (format.most_decimals > 0 || format.least_decimals > 0) {
        characters += signs.decimal;
    }
    if (format.shows_plus) {
        characters.append(signs.plus.begin(), std::ranges::find(signs.plus, 0));
    }
    if (format.radix != Radix::kDecimal) {
        characters += format.radix == Radix::kUpperHex ? U"0123456789ABCDEF" : U"0123456789abcdef";
    }
    return format.width > 0 ? characters + U' ' : characters;
}

std::set<char32_t> add_alphabet(FontShaper& shaper, const std::set<char32_t>& characters,
                                const std::set<char32_t>& neighbors) {
    std::set<char32_t> added;
    std::set<char32_t> left_out;
    for (const char32_t character : characters) {
        const std::optional<layout::Letter> letter = make_letter(shaper, character);
        if (letter) {
            shaper.packed().letters.push_back(*letter);
        }
        (letter ? added : left_out).insert(character);
    }
    add_reachable_glyphs(shaper, added);
    add_emoji_sequences(shaper, added);
    added.insert(neighbors.begin(), neighbors.end());
    add_kerning(shaper, std::move(added));
    return left_out;
}

bool takes_names(const TagRule& tag) {
    return tag.type == TagType::kText && tag.characters.empty() && tag.has_names;
}

void add_name_letters(FontShaper& shaper, const std::string& language, bool is_upper) {
    const auto shown = [&](const std::u32string& typed) {
        return is_upper ? capitals_of(typed, language) : typed;
    };
    const std::u32string tried = shown(typed_characters(TagRule(), language));
    const std::set<char32_t> usual(tried.begin(), tried.end());
    const float widest = widest_advance(shaper.packed(), usual);
    std::set<char32_t> all;
    for (const layout::Letter& letter : shaper.packed().letters) {
        all.insert(letter.character);
    }
    std::set<char32_t> added;
    for (const char32_t character : shown(name_characters(language))) {
        std::optional<layout::Letter> letter = !all.contains(character) && shaper.has(character)
                                                   ? make_letter(shaper, character)
                                                   : std::nullopt;
        if (letter && tighten(shaper, widest, *letter)) {
            shaper.packed().letters.push_back(*letter);
            added.insert(character);
            all.insert(character);
        }
    }
    add_reachable_glyphs(shaper, all);
    add_name_kerning(shaper, usual, added);
}

}  // namespace kiln::pipeline
