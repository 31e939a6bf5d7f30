#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/kinds/text/catalog/catalog.h"

namespace kiln::pipeline {

/// Which member of a family, or which point of a variable font, is meant.
struct FontStyle {
    std::optional<int> weight;
    bool italic = false;
    std::string instance;
    std::vector<FontAxis> axes;

    friend bool operator==(const FontStyle&, const FontStyle&) = default;
};

/// How a font's distance fields are drawn. Both are 0 for a font without them.
struct FieldRule {
    int size = 0;    ///< Pixels per em, whatever the font's own size is.
    int spread = 0;  ///< In those pixels.

    friend bool operator==(FieldRule, FieldRule) = default;
};

struct FontRule {
    std::string name;
    std::vector<std::string> faces;
    int size = 0;
    int line_height = 0;  ///< 0 for the first face's own.
    FontStyle style{};
    FieldRule field{};

    /// For a size that only a style asks for, the index of the font of kiln.toml that it is made
    /// from.
    std::optional<std::size_t> resized_from;

    friend bool operator==(const FontRule&, const FontRule&) = default;
};

/// Limits on the length of a filled text. 0 is no limit.
struct LengthLimits {
    std::size_t characters = 0;
    std::size_t bytes = 0;

    /// Lowers each limit to the other one, where that is tighter.
    void tighten(LengthLimits other);

    friend bool operator==(LengthLimits, LengthLimits) = default;
};

struct BoxRule {
    std::string name;
    std::optional<std::size_t> font;  ///< None for a box that only limits lengths.
    int width = 0;
    int lines = 1;
    int least_percent = 100;  ///< The least size to which its text may shrink.
    Alignment alignment = Alignment::kStart;
    std::optional<Glob> labels;
    std::optional<Glob> also_labels;
    LengthLimits limits;
    bool is_upper = false;
};

/// The project's `[fonts]` and `[boxes]`, as they are for one language.
struct BoxRules {
    std::vector<FontRule> fonts;
    std::vector<BoxRule> boxes;
};

/// Returns the fonts and the boxes as they are for one language.
BoxRules read_box_rules(const Options& options, const std::string& language);

/// Where one string must fit.
struct Room {
    /// The box that the game gets unless it asks for another. It has a font if any of the string's
    /// boxes has one.
    const BoxRule* box = nullptr;
    std::vector<const BoxRule*> further_boxes;  ///< The others that have a font.
    LengthLimits limits;                        ///< The tightest of the boxes' and the row's.

    bool is_upper() const { return box != nullptr && box->is_upper; }
    std::optional<std::size_t> font() const { return box != nullptr ? box->font : std::nullopt; }

    /// Returns each font in which the string's text starts.
    std::vector<std::size_t> fonts() const;

    /// Returns whether any of its boxes has this font.
    bool has_font(std::size_t index) const {
        return font() == index || std::ranges::count(further_boxes, index, &BoxRule::font) > 0;
    }

    /// Calls `visit` with each of its boxes that has a font.
    template <class Visit>
    void for_each_box(const Visit& visit) const {
        if (font()) {
            visit(*box);
        }
        for (const BoxRule* further : further_boxes) {
            visit(*further);
        }
    }
};

/// Returns the room of each of the catalog's strings. The faults are those of the source's cells.
std::vector<Room> find_rooms(const Catalog& catalog, const BoxRules& rules,
                             std::vector<Diagnostic>& faults);

}  // namespace kiln::pipeline
