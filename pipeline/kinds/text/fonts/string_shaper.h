#pragma once

#include <map>
#include <set>
#include <vector>

#include "pipeline/kinds/text/fonts/font_shaper.h"
#include "pipeline/kinds/text/packing/table_packer.h"

namespace kiln::pipeline {

/// One form in one font.
struct ShapedForm {
    Paragraph paragraph;
    Glyphs glyphs;  ///< Of all but the slots.
    GlyphOps ops;
    std::set<char32_t> missing;
};

/// Turns forms into the ops that the loader lays out.
///
/// A text is shaped in pieces, between its values, and a name on its own. That is wrong where they
/// touch: an Arabic prefix joins the name, a Hindi ending merges with it, an apostrophe is kerned.
/// So the words that touch a name's tag make a *frame*, each frame is shaped once with each name,
/// and the result is kept where it differs.
class StringShaper {
public:
    StringShaper(FontShaper& font, ParagraphAnalyzer& analyzer, TableIndex& index)
        : font_(font), analyzer_(analyzer), index_(index) {}

    /// Shapes one form.
    ShapedForm shape(const Markup& markup, BaseDirection direction);

    /// Shapes a name in one of the frames that `shape` has met. `name` is that of its `Shaping`.
    void join(std::uint32_t frame, std::uint32_t name, const ShapedForm& shaped);

    struct Frame {
        std::vector<Character> before;
        Character slot;
        std::vector<Character> after;
        std::vector<std::uint32_t> shapes_before;
        std::vector<std::uint32_t> shapes_after;
        std::string tag;
        std::string case_name;

        friend auto operator<=>(const Frame&, const Frame&) = default;
    };
    const std::vector<const Frame*>& frames() const { return frames_; }

    /// Returns the characters that stand beside a number or a typed text.
    const std::set<char32_t>& neighbors() const { return neighbors_; }

    /// Returns the most glyphs that joining has added to a name and its frame.
    std::size_t most_added_glyphs() const { return most_added_glyphs_; }

private:
    class Writer;

    void write_steps(ShapedForm& form);
    std::size_t write_frame(const ShapedForm& form, const Slot& slot, std::size_t first,
                            Writer& writer);
    void note_missing(ShapedForm& form) const;
    bool change_each_other(std::span<const Character> left, std::span<const Character> right);

    FontShaper& font_;
    ParagraphAnalyzer& analyzer_;
    TableIndex& index_;
    std::map<Frame, std::uint32_t> frame_numbers_;
    std::vector<const Frame*> frames_;
    std::set<char32_t> neighbors_;
    std::unordered_map<std::u32string, bool> seams_;
    std::size_t most_added_glyphs_ = 0;
};

}  // namespace kiln::pipeline
