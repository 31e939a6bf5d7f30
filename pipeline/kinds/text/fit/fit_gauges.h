// The things that a string must fit, measured with the loader's own code.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kiln/text_layout.h"
#include "pipeline/kinds/text/evidence/exhibit.h"
#include "pipeline/kinds/text/fit/box_rules.h"

namespace kiln::pipeline {

/// How one set of values came out.
struct Attempt {
    std::size_t form = 0;
    double excess = 0;  ///< 0 if it fits. Larger is worse.

    /// If it fits only when shrunk: its size, and the name of the box.
    int percent = 100;
    std::string_view box;

    bool is_worse_than(const Attempt& other) const {
        return excess != other.excess ? excess > other.excess : percent < other.percent;
    }
};

/// One of the things that a string must fit: its box, or a limit on its length.
class Gauge {
public:
    virtual ~Gauge() = default;

    /// Measures the string with these values.
    virtual Attempt attempt(Arguments arguments) = 0;

    /// Returns whether the text may take several lines, so that the order of its words matters.
    virtual bool wraps() const = 0;

    /// Appends the lengths that decide whether it fits with these values.
    virtual void add_profile(Arguments arguments, std::vector<float>& lengths) = 0;

    /// Says by how much these values make the string too long.
    virtual std::string describe(Arguments arguments) = 0;

    /// Returns whether the string shows a font's empty box with these values.
    virtual bool lacks_a_glyph(Arguments arguments) = 0;

    /// Adds what the report needs in order to show the string with these values.
    virtual void add_to_exhibit(Arguments arguments, Exhibit& exhibit) = 0;
};

/// What the gauges of one table share.
struct GaugeBuffers {
    const StringTable& table;
    std::vector<PlacedGlyph> glyphs = std::vector<PlacedGlyph>(table.glyph_buffer_size());
    std::string text = std::string(table.format_buffer_size(), '\0');
};

enum class Unit { kCharacters, kBytes };

/// Returns a text's length in a unit.
float length_in(Unit unit, std::string_view text);

/// These return a gauge of one string against a box, or against a limit on its length. `choice`
/// is what picks that box in `LayoutOptions`.
std::unique_ptr<Gauge> box_gauge(GaugeBuffers& buffers, LabelId label, const BoxRule& box,
                                 BoxId choice);
std::unique_ptr<Gauge> length_gauge(GaugeBuffers& buffers, LabelId label, Unit unit,
                                    std::size_t limit);

/// Returns a formatted text that is cut short enough to be quoted in a message. An icon is "▣".
std::string shortened(std::string_view text);

}  // namespace kiln::pipeline
