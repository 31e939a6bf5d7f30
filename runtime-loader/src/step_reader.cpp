#include "step_reader.h"

#include <algorithm>

#include "typed_text.h"

namespace kiln {
namespace {

using layout::Step;

/// LEB128. Past the end of the steps it is 0.
std::uint32_t take_number(std::span<const std::uint8_t>& steps) {
    std::uint32_t number = 0;
    for (int shift = 0; shift < 32 && !steps.empty(); shift += 7) {
        const std::uint8_t byte = steps.front();
        steps = steps.subspan(1);
        number |= static_cast<std::uint32_t>(byte & 0x7f) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    return number;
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

const layout::Shaping* StepReader::find_shaping(const Form& form, Place place) const {
    for (const layout::Shaping& shaping : form.shapings) {
        if (shaping.font == font_ && (shaping.name != 0) == (place == Place::kInserted)) {
            return &shaping;
        }
    }
    return nullptr;
}

void StepReader::add_string(const Form& form) {
    if (const layout::Shaping* shaping = find_shaping(form, Place::kOuter)) {
        add_steps(table_.steps(*shaping), Place::kOuter, 0);
    } else {
        filling_.fail(Error::kDamaged);
    }
}

void StepReader::add_steps(Steps steps, Place place, std::uint8_t base_level) {
    std::uint8_t level = base_level;
    while (!steps.empty()) {
        const std::uint32_t code = take_number(steps);
        if (code % 2 == 0) {
            run_.add(run_.font().shape(code / 2), level);
            continue;
        }
        switch (static_cast<Step>(code)) {
            case Step::kBreak: run_.allow_break(); break;
            case Step::kLevel:
                level = static_cast<std::uint8_t>(base_level + take_number(steps));
                break;
            case Step::kValue: add_value(table_.tag(take_number(steps)), place, level); break;
            case Step::kValueEdge: run_.add_value_edge(level); break;
            case Step::kFrame: try_joined(steps, place); break;
            default: filling_.fail(Error::kDamaged); return;
        }
    }
}

void StepReader::add_value(const Tag& tag, Place place, std::uint8_t level) {
    run_.add_value_edge(level);
    const Result<Form> name = filling_.find_name(tag, place);
    if (const layout::Shaping* shaping = find_shaping(*name, Place::kInserted)) {
        add_steps(table_.steps(*shaping), Place::kInserted, isolate_level(level));
    } else {
        // A label that is not among the tag's own was not shaped for this font.
        filling_.fail(name ? Error::kBadArgument : Error::kNone);
        TypedSink sink(filling_, shaper_, run_, level);
        filling_.write_value(tag, place, sink);
        run_.kern_next();
    }
    run_.add_value_edge(level);
}

void StepReader::try_joined(Steps& steps, Place place) {
    const Tag tag = table_.tag(take_number(steps));
    const std::uint32_t frame = take_number(steps);
    const std::size_t size = take_number(steps);
    const layout::Shaping* name = find_shaping(*filling_.find_name(tag, place), Place::kInserted);
    const Steps joined = name != nullptr ? run_.font().joined_steps(frame, name->name) : Steps();
    if (!joined.empty()) {
        add_steps(joined, Place::kInserted, 0);
        steps = steps.subspan(std::min(size, steps.size()));
    }
}

}  // namespace kiln
