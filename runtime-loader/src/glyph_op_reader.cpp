#include "glyph_op_reader.h"

#include <algorithm>
#include <cmath>

#include "number_order.h"
#include "typed_text.h"

namespace kiln {
namespace {

using layout::GlyphOp;

/// Removes a number in LEB128 and returns it, or 0 if no ops are left.
std::uint32_t take_number(std::span<const std::uint8_t>& ops) {
    std::uint32_t number = 0;
    for (int shift = 0; shift < 32 && !ops.empty(); shift += 7) {
        const std::uint8_t byte = ops.front();
        ops = ops.subspan(1);
        number |= static_cast<std::uint32_t>(byte & 0x7f) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    return number;
}

/// Removes a length in 64ths of a pixel, and returns it in pixels.
float take_length(std::span<const std::uint8_t>& ops) {
    return static_cast<float>(take_number(ops)) / 64;
}

class TypedSink final : public Sink {
public:
    TypedSink(Filling& filling, const Shaper& shaper, GlyphRun& run, std::uint8_t level)
        : filling_(filling), shaper_(shaper), run_(run), level_(level) {}

    void add_text(std::string_view text) override {
        filling_.fail(add_typed_text(text, level_, shaper_, run_));
    }

private:
    Filling& filling_;
    const Shaper& shaper_;
    GlyphRun& run_;
    std::uint8_t level_;
};

}  // namespace

/// Adds the forms of a date, a time or a list, which the build has shaped as it does names.
class GlyphOpReader::PatternAdder final : public FormVisitor {
public:
    PatternAdder(GlyphOpReader& reader, std::uint8_t level) : reader_(reader), level_(level) {}

    void visit(const Form& form, Place place) override {
        if (const layout::Shaping* shaping = reader_.find_shaping(form, Place::kInserted)) {
            reader_.add_ops(reader_.table_.ops(*shaping), place, level_);
        } else {
            reader_.filling_.fail(Error::kDamaged);
        }
    }

private:
    GlyphOpReader& reader_;
    std::uint8_t level_;
};

const layout::Shaping* GlyphOpReader::find_shaping(const Form& form, Place place) const {
    for (const layout::Shaping& shaping : form.shapings) {
        if (shaping.font == run_.font_index() &&
            (shaping.name != 0) == (place == Place::kInserted)) {
            return &shaping;
        }
    }
    return nullptr;
}

void GlyphOpReader::add_string(const Form& form) {
    if (const layout::Shaping* shaping = find_shaping(form, Place::kOuter)) {
        add_ops(table_.ops(*shaping), Place::kOuter, 0);
    } else {
        filling_.fail(Error::kDamaged);
    }
}

void GlyphOpReader::add_ops(GlyphOps ops, Place place, std::uint8_t base_level) {
    std::uint8_t level = base_level;
    for (ops = run_.add_shapes(ops, level); !ops.empty(); ops = run_.add_shapes(ops, level)) {
        const std::uint32_t code = take_number(ops);
        if (code % 2 == 0) {
            run_.add(run_.font().shape(code / 2), level);
            continue;
        }
        switch (static_cast<GlyphOp>(code)) {
            case GlyphOp::kBreak: run_.allow_break(); break;
            case GlyphOp::kLevel:
                level = static_cast<std::uint8_t>(base_level + take_number(ops));
                break;
            case GlyphOp::kValue: add_value(table_.tag(take_number(ops)), place, level); break;
            case GlyphOp::kValueEdge: run_.add_value_edge(level); break;
            case GlyphOp::kFrame: try_joined(ops, place, base_level); break;
            case GlyphOp::kFont: run_.set_font(static_cast<std::uint16_t>(take_number(ops))); break;
            case GlyphOp::kIcon: add_icon(ops, level); break;
            case GlyphOp::kGap: run_.add_gap(take_length(ops), level); break;
            case GlyphOp::kRuby: add_ruby(ops, level); break;
            default: filling_.fail(Error::kDamaged); return;
        }
    }
}

void GlyphOpReader::add_value(const Tag& tag, Place place, std::uint8_t level) {
    const std::size_t first = run_.glyphs().size();
    run_.add_value_edge(level);
    const Result<Form> name = filling_.find_name(tag, place);
    if (const layout::Shaping* shaping = find_shaping(*name, Place::kInserted)) {
        add_ops(table_.ops(*shaping), Place::kInserted, isolate_level(level));
    } else if (PatternAdder adder(*this, isolate_level(level));
               !has_pattern(tag.type) || !filling_.visit_pattern(tag, place, adder)) {
        // A label that is not among the tag's own was not shaped for this font.
        filling_.fail(name ? Error::kBadArgument : Error::kNone);
        TypedSink sink(filling_, shaper_, run_, level);
        filling_.write_value(tag, place, sink);
        run_.kern_next();
    }
    run_.add_value_edge(level);
    order_number(filling_, tag, level, run_.glyphs().subspan(first));
}

/// The width is in whole pixels, so that the text after an icon keeps its place on the grid.
void GlyphOpReader::add_icon(GlyphOps& ops, std::uint8_t level) {
    const std::size_t index = filling_.choose_icon(table_.tag(take_number(ops)));
    const float height = take_length(ops);
    const float descent = take_length(ops);
    if (index >= table_.icons().size()) {
        filling_.fail(Error::kDamaged);
        return;
    }
    const layout::IconRecord& icon = table_.icons()[index];
    const float width = icon.height > 0 ? std::ceil(height * icon.width / icon.height) : 0;
    run_.add_icon(static_cast<std::uint16_t>(index), width, height, descent, level);
}

void GlyphOpReader::add_ruby(GlyphOps& ops, std::uint8_t level) {
    const layout::Shape shape = run_.font().shape(take_number(ops));
    const float distance = take_length(ops);
    const float height = take_length(ops);
    run_.add_ruby(shape, level % 2 == 0 ? distance : -distance, -height, level);
}

void GlyphOpReader::try_joined(GlyphOps& ops, Place place, std::uint8_t base_level) {
    const Tag tag = table_.tag(take_number(ops));
    const std::uint32_t frame = take_number(ops);
    const std::size_t size = take_number(ops);
    const layout::Shaping* name = find_shaping(*filling_.find_name(tag, place), Place::kInserted);
    const GlyphOps joined =
        name != nullptr ? run_.font().joined_ops(frame, name->name) : GlyphOps();
    if (!joined.empty()) {
        add_ops(joined, Place::kInserted, base_level);
        ops = ops.subspan(std::min(size, ops.size()));
    }
}

}  // namespace kiln
