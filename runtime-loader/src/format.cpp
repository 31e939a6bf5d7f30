#include "kiln/format.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace kiln {
namespace {

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

/// Fills a buffer as far as whole characters go, and counts what did not fit.
class Output {
public:
    explicit Output(std::span<char> buffer) : buffer_(buffer) {}

    void append(std::string_view text) {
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

    void append(std::int64_t number) {
        std::array<char, 20> digits{};
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
        append({digits.data(), static_cast<std::size_t>(end - digits.data())});
    }

    void fail(Error error) {
        if (error_ == Error::kNone) {
            error_ = error;
        }
    }

    Formatted finish() {
        if (needed_ >= buffer_.size()) {
            fail(Error::kBufferTooSmall);
        }
        if (buffer_.empty()) {
            return {"", needed_ + 1, error_};
        }
        buffer_[size_] = '\0';
        return {{buffer_.data(), size_}, needed_ + 1, error_};
    }

private:
    std::span<char> buffer_;
    std::size_t size_ = 0;
    std::size_t needed_ = 0;
    Error error_ = Error::kNone;
};

class Formatter {
public:
    Formatter(const StringTable& table, std::span<const Argument> arguments, Output& output)
        : table_(table), arguments_(arguments), output_(output) {}

    void write_string(LabelId label) {
        const Result<std::string_view> packed = table_.find(label);
        output_.fail(packed.error());
        for (std::string_view rest = *packed; !rest.empty();) {
            const Result<Piece> piece = table_.take_piece(rest);
            if (!piece) {
                output_.fail(piece.error());
                return;
            }
            if (piece->kind == PieceKind::kValue) {
                write_value(piece->tag);
            } else {
                output_.append(piece->text);
            }
        }
    }

private:
    void write_value(const Tag& tag) {
        const auto is_for_tag = [&](const Argument& argument) { return argument.tag == tag.id; };
        const auto argument = std::find_if(arguments_.begin(), arguments_.end(), is_for_tag);
        if (argument == arguments_.end() || !can_write(*argument)) {
            output_.fail(Error::kBadArgument);
            output_.append("<");
            output_.append(tag.name);
            output_.append(">");
        } else if (argument->type == TagType::kLabel) {
            inserting_ = true;
            write_string(argument->label);
            inserting_ = false;
        } else if (argument->type == TagType::kNumber) {
            output_.append(argument->number);
        } else {
            output_.append(argument->text);
        }
    }

    bool can_write(const Argument& argument) const {
        return argument.type != TagType::kLabel || (!inserting_ && table_.find(argument.label));
    }

    const StringTable& table_;
    std::span<const Argument> arguments_;
    Output& output_;
    bool inserting_ = false;
};

}  // namespace

Formatted format(const StringTable& table, LabelId label, std::span<char> buffer,
                 std::span<const Argument> arguments) {
    Output output(buffer);
    Formatter(table, arguments, output).write_string(label);
    return output.finish();
}

}  // namespace kiln
