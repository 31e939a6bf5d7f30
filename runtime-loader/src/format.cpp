#include "kiln/format.h"

#include <algorithm>
#include <array>

#include "filling.h"
#include "utf8.h"

namespace kiln {
namespace {

/// Fills a buffer as far as whole characters go, and counts what did not fit.
class TextOutput final : public Sink {
public:
    explicit TextOutput(std::span<char> buffer) : buffer_(buffer) {}

    void add_text(std::string_view text) override {
        const bool already_cut = size_ < needed_;
        needed_ += text.size();
        if (already_cut || buffer_.empty()) {
            return;
        }
        std::size_t count = std::min(text.size(), buffer_.size() - 1 - size_);
        while (count > 0 && count < text.size() && continues_a_character(text[count])) {
            --count;
        }
        std::copy_n(text.data(), count, buffer_.data() + size_);
        size_ += count;
    }

    std::size_t needed() const { return needed_ + 1; }
    bool is_too_small() const { return needed() > buffer_.size(); }

    std::string_view finish() {
        if (buffer_.empty()) {
            return "";
        }
        buffer_[size_] = '\0';
        return {buffer_.data(), size_};
    }

private:
    std::span<char> buffer_;
    std::size_t size_ = 0;
    std::size_t needed_ = 0;
};

class SpanOutput final : public Sink {
public:
    explicit SpanOutput(std::span<StyleSpan> spans) : spans_(spans) {}

    void add_text(std::string_view text) override {
        offset_ += static_cast<std::uint32_t>(text.size());
    }

    void start_style(const Tag& style, std::string_view value) override {
        if (count_ < spans_.size()) {
            spans_[count_] = {style.id, offset_, offset_,
                              value.empty() ? StyleValueId() : StyleValueId(value),
                              static_cast<std::uint32_t>(open_.top(kNoSpan))};
        }
        open_.push(count_++);
    }

    void end_style() override {
        if (const std::size_t index = open_.top(count_); index < std::min(count_, spans_.size())) {
            spans_[index].end = offset_;
        }
        open_.pop();
    }

    std::size_t count() const { return count_; }

private:
    std::span<StyleSpan> spans_;
    std::size_t count_ = 0;
    std::uint32_t offset_ = 0;
    StyleStack<std::size_t> open_;
};

/// Passes on nothing but the value of one style.
class StyleValueFilter final : public Sink {
public:
    StyleValueFilter(std::size_t span, Sink& output) : span_(span), output_(output) {}

    void add_text(std::string_view /*text*/) override {}

    void start_style(const Tag& /*style*/, std::string_view value) override {
        if (count_++ == span_) {
            output_.add_text(value);
        }
    }

private:
    std::size_t span_;
    Sink& output_;
    std::size_t count_ = 0;
};

/// Writes a string to the sink, and returns the index of the form that it chose.
std::size_t write_string(const Result<Message>& message, Filling& filling, Sink& sink) {
    filling.fail(message.error());
    const ChosenForm chosen = filling.choose_form(*message);
    filling.write(chosen.form, Place::kOuter, sink);
    return chosen.index;
}

Formatted finish(TextOutput& output, Filling& filling, std::size_t form) {
    if (output.is_too_small()) {
        filling.fail(Error::kBufferTooSmall);
    }
    return {output.finish(), output.needed(), filling.error(), form};
}

}  // namespace

Formatted format(const StringTable& table, LabelId label, std::span<char> buffer,
                 Arguments arguments, Isolates isolates) {
    Filling filling(table, arguments, isolates);
    TextOutput output(buffer);
    const std::size_t form = write_string(table.find_message(label), filling, output);
    return finish(output, filling, form);
}

std::size_t find_styles(const StringTable& table, LabelId label, std::span<StyleSpan> spans,
                        Arguments arguments, Isolates isolates) {
    Filling filling(table, arguments, isolates);
    SpanOutput output(spans);
    write_string(table.find_message(label), filling, output);
    return output.count();
}

Formatted style_value(const StringTable& table, LabelId label, std::size_t span,
                      std::span<char> buffer, Arguments arguments) {
    Filling filling(table, arguments);
    TextOutput output(buffer);
    StyleValueFilter filter(span, output);
    const std::size_t form = write_string(table.find_message(label), filling, filter);
    return finish(output, filling, form);
}

}  // namespace kiln
