#include "pipeline/kinds/text/fit/box_rules.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "formats/bytes/numbers_in_text.h"
#include "pipeline/kinds/text/spec/font_settings.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// Returns a scale in percent, rounded up. The tiny error of a double does not round it up.
int percent_from(double scale) {
    return std::max(static_cast<int>(std::ceil(scale * 100 - 1e-6)), 1);
}

BoxRule read_box(const Options& options, const std::string& name,
                 const std::vector<FontRule>& fonts) {
    using namespace text_settings;
    BoxRule box{.name = name,
                .width = static_cast<int>(options.get(kBoxWidth, name).value_or(0)),
                .lines = static_cast<int>(options.get(kBoxLines, name)),
                .least_percent = percent_from(options.get(kBoxShrink, name)),
                .alignment = options.get(kBoxAlign, name),
                .labels = options.get(kBoxLabels, name),
                .also_labels = options.get(kBoxAlsoLabels, name),
                .limits = {static_cast<std::size_t>(options.get(kBoxMaxChars, name).value_or(0)),
                           static_cast<std::size_t>(options.get(kBoxMaxBytes, name).value_or(0))}};
    box.is_upper = options.get(kBoxCase, name) == LetterCase::kUpper;
    const auto font =
        std::ranges::find(fonts, options.get(kBoxFont, name).value_or(""), &FontRule::name);
    if (font != fonts.end() && box.width > 0) {
        box.font = font - fonts.begin();
    }
    return box;
}

FieldRule read_field(const Options& options, const std::string& name) {
    using namespace text_settings;
    constexpr std::int64_t kLeastUsualSize = 32;
    constexpr std::int64_t kSpreadsInAnEm = 8;
    if (!options.get(kFontDistanceField, name)) {
        return {};
    }
    const std::int64_t usual_size = std::max(options.get(kFontSize, name), kLeastUsualSize);
    const std::int64_t size = options.get(kFontFieldSize, name).value_or(usual_size);
    const std::int64_t usual_spread =
        std::clamp(size / kSpreadsInAnEm, kFontSpread.least, kFontSpread.most);
    return {static_cast<int>(size),
            static_cast<int>(options.get(kFontSpread, name).value_or(usual_spread))};
}

FontRule read_font(const Options& options, const std::string& name) {
    using namespace text_settings;
    return {.name = name,
            .faces = options.get(kFontFaces, name),
            .size = static_cast<int>(options.get(kFontSize, name)),
            .line_height = static_cast<int>(options.get(kFontLineHeight, name).value_or(0)),
            .style = {.weight = options.get(kFontWeight, name),
                      .italic = options.get(kFontItalic, name),
                      .instance = options.get(kFontInstance, name).value_or(""),
                      .axes = options.get(kFontAxes, name)},
            .field = read_field(options, name)};
}

/// Removes the first of the names in a `Box` cell, and the separator after it.
std::string_view take_box_name(std::string_view& cell) {
    const std::size_t end = std::min(cell.find_first_of(",;\n"), cell.size());
    const std::string_view name = trim(cell.substr(0, end));
    cell.remove_prefix(std::min(end + 1, cell.size()));
    return name;
}

void lower_limit(std::size_t& limit, std::size_t other) {
    if (other > 0 && (limit == 0 || other < limit)) {
        limit = other;
    }
}

void add_box(const BoxRule& box, Room& room) {
    room.limits.tighten(box.limits);
    if (room.box == nullptr || (box.font && !room.font())) {
        room.box = &box;
    } else if (box.font && room.box != &box && std::ranges::count(room.further_boxes, &box) == 0) {
        room.further_boxes.push_back(&box);
    }
}

class RoomFinder {
public:
    RoomFinder(const BoxRules& rules, const std::string& language, std::vector<Diagnostic>& faults)
        : boxes_(rules.boxes), language_(language), faults_(faults) {}

    /// A cell on any of a label's rows counts for all its forms.
    Room find(const CheckedString& string) {
        Room room;
        read_cells(string.source_rows);
        for (const BoxRule* box : named_) {
            add_box(*box, room);
        }
        if (const BoxRule* box = named_.empty() ? box_by_label(string.label()) : nullptr) {
            add_box(*box, room);
        }
        for (const BoxRule& box : boxes_) {
            if (box.also_labels && box.also_labels->matches(canonical(string.label()))) {
                add_box(box, room);
            }
        }
        check_cases(room, string.source_rows[0]);
        for (const Row& row : string.source_rows) {
            tighten(room.limits.characters, row, row.max_chars);
            tighten(room.limits.bytes, row, row.max_bytes);
        }
        return room;
    }

private:
    using Boxes = std::vector<const BoxRule*>;

    void read_cells(RowSpan rows) {
        named_.clear();
        for (const Row& row : rows) {
            read_cell(row);
            if (named_.empty()) {
                named_ = in_cell_;
            } else if (!in_cell_.empty() && !std::ranges::is_permutation(named_, in_cell_)) {
                report_other_boxes(row);
            }
        }
    }

    void read_cell(const Row& row) {
        in_cell_.clear();
        for (std::string_view rest = row.box; !rest.empty();) {
            const std::string_view name = take_box_name(rest);
            const auto box = std::ranges::find(boxes_, canonical(name), &BoxRule::name);
            if (box != boxes_.end()) {
                in_cell_.push_back(&*box);
            } else if (!name.empty()) {
                report_unknown_box(row, name);
            }
        }
    }

    /// The longest name wins, so that "dialog-small" can take some of the labels of "dialog".
    const BoxRule* box_by_label(std::string_view label) const {
        const BoxRule* found = nullptr;
        for (const BoxRule& box : boxes_) {
            if (box.labels && (found == nullptr || box.name.size() > found->name.size()) &&
                box.labels->matches(canonical(label))) {
                found = &box;
            }
        }
        return found;
    }

    /// A string has one text, whichever box shows it.
    void check_cases(const Room& room, const Row& row) {
        for (const BoxRule* other : room.further_boxes) {
            if (other->is_upper != room.box->is_upper) {
                report(row, Code::kBoxUnknown,
                       fmt::format(R"(only one of its boxes "{}" and "{}" has upper case; give )"
                                   "each box a label of its own, or both the same case",
                                   room.box->name, other->name));
            }
        }
    }

    void report_unknown_box(const Row& row, std::string_view name) {
        std::vector<std::string_view> names;
        std::ranges::transform(boxes_, std::back_inserter(names), &BoxRule::name);
        report(
            row, Code::kBoxUnknown,
            fmt::format("kiln.toml has no box \"{}\"{}", name,
                        names.empty() ? "; add it under [boxes]" : suggest_or_list(name, names)));
    }

    void report_other_boxes(const Row& row) {
        std::vector<std::string_view> names;
        std::ranges::transform(named_, std::back_inserter(names), &BoxRule::name);
        report(row, Code::kBoxUnknown,
               fmt::format("another form of this label has the box \"{}\"; give them all the same",
                           fmt::join(names, ", ")));
    }

    void tighten(std::size_t& limit, const Row& row, std::string_view cell) {
        cell = trim(cell);
        if (cell.empty()) {
            return;
        }
        std::size_t given = 0;
        if (!formats::read_only_number(cell, given) || given == 0) {
            report(
                row, Code::kLimitInvalid,
                fmt::format("the limit \"{}\" is not a whole number above 0; correct it, or leave "
                            "the cell empty",
                            cell));
        } else {
            lower_limit(limit, given);
        }
    }

    void report(const Row& row, Code code, std::string message) {
        faults_.push_back(at_label(row, language_, code, std::move(message)));
    }

    const std::vector<BoxRule>& boxes_;
    const std::string& language_;
    std::vector<Diagnostic>& faults_;

    /// The boxes that the current label's cells name, and those of one cell. They are members only
    /// to keep their memory.
    Boxes named_;
    Boxes in_cell_;
};

}  // namespace

void LengthLimits::tighten(LengthLimits other) {
    lower_limit(characters, other.characters);
    lower_limit(bytes, other.bytes);
}

std::vector<std::size_t> Room::fonts() const {
    std::vector<std::size_t> fonts;
    for_each_box([&](const BoxRule& it) {
        if (it.font && std::ranges::count(fonts, *it.font) == 0) {
            fonts.push_back(*it.font);
        }
    });
    return fonts;
}

BoxRules read_box_rules(const Options& options, const std::string& language) {
    const Options own = options.for_language(language);
    BoxRules rules;
    for (const std::string& name : own.names_in(text_settings::kFonts)) {
        rules.fonts.push_back(read_font(own, name));
    }
    for (const std::string& name : options.names_in(text_settings::kBoxes)) {
        rules.boxes.push_back(read_box(own, name, rules.fonts));
    }
    return rules;
}

std::vector<Room> find_rooms(const Catalog& catalog, const BoxRules& rules,
                             std::vector<Diagnostic>& faults) {
    RoomFinder finder(rules, catalog.grammars.back().language, faults);
    std::vector<Room> rooms;
    rooms.reserve(catalog.strings.size());
    for (const CheckedString& string : catalog.strings) {
        rooms.push_back(finder.find(string));
    }
    return rooms;
}

}  // namespace kiln::pipeline
