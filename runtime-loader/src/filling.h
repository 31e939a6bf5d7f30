// Chooses a string's form and fills in its values. Formatting and layout both use this, so that
// they cannot disagree.
#pragma once

#include <array>
#include <string_view>

#include "kiln/format.h"
#include "kiln/grammar.h"

namespace kiln {

/// U+FFFC, the object replacement character, stands for an icon in a formatted text.
inline constexpr std::string_view kIconText = "\xef\xbf\xbc";

inline bool is_date_or_time(const Argument& argument) {
    return argument.type == TagType::kDate || argument.type == TagType::kTime;
}

/// Receives a filled string piece by piece.
class Sink {
public:
    virtual void add_text(std::string_view text) = 0;
    virtual void start_style(const Tag& /*style*/, std::string_view /*value*/) {}
    virtual void add_icon(std::size_t /*index*/) { add_text(kIconText); }
    virtual void end_style() {}

protected:
    ~Sink() = default;
};

/// Holds an item for each open style of a string, and of a name within it.
template <class T>
class StyleStack {
public:
    void push(const T& item) {
        if (size_ < items_.size()) {
            items_[size_++] = item;
        }
    }
    void pop() { size_ -= size_ > 0 ? 1 : 0; }
    T top(const T& otherwise) const { return size_ > 0 ? items_[size_ - 1] : otherwise; }

private:
    std::array<T, 2 * kMaxStyleDepth> items_{};
    std::size_t size_ = 0;
};

/// Where a form stands. A form can insert only forms of a later place in this list, so no table can
/// cause endless recursion.
enum class Place {
    kOuter,
    kList,      ///< One item of a list, with the words beside it.
    kInserted,  ///< A name.
    kDateOrTime,
};

/// Receives the forms that show a date, a time or a list.
class FormVisitor {
public:
    virtual void visit(const Form& form, Place place) = 0;

protected:
    ~FormVisitor() = default;
};

struct ChosenForm {
    Form form;
    std::size_t index = 0;
};

class Filling {
public:
    Filling(const StringTable& table, Arguments arguments, Isolates isolates = Isolates::kUnmarked)
        : table_(table), arguments_(arguments), isolates_(isolates) {}

    ChosenForm choose_form(const Message& message);

    /// Returns the form of the string that the game passed for a tag. It fails if the game passed
    /// no known label, or if no string may be inserted at this place.
    Result<Form> find_name(const Tag& tag, Place place);

    /// Returns the index, among the table's icons, of the image that an icon's tag shows.
    std::size_t choose_icon(const Tag& tag);

    void write(const Form& form, Place place, Sink& sink);
    void write_value(const Tag& tag, Place place, Sink& sink);

    /// Visits the forms that show a date, a time or a list, and supplies the values of their tags
    /// meanwhile. It returns false if the game gave no such value that can stand here.
    bool visit_pattern(const Tag& tag, Place place, FormVisitor& visitor);

    /// Returns the bits of `layout::NumberLevels::shape` that the tag's value has.
    unsigned number_shape(const Tag& tag) const;

    /// Returns false only if none of the forms that were chosen so far has a style.
    bool may_have_styles() const { return may_have_styles_; }

    const StringTable& table() const { return table_; }

    /// Records an error, unless an earlier one has been recorded.
    void fail(Error error) { error_ = error_ == Error::kNone ? error : error_; }
    Error error() const { return error_; }

private:
    struct Choosing {
        const Message& message;
        Place place;
        Tag inserter;  ///< Empty for a string that stands alone.
    };

    const Argument* find_argument(TagId tag) const;
    const Argument* argument_for(const Tag& tag) const;
    ChosenForm choose_form(const Choosing& choosing);
    bool holds(const layout::Condition& condition, const Choosing& choosing);
    bool has_number(const layout::Condition& condition, const Choosing& choosing) const;
    bool has_choice(const Argument* argument, std::uint32_t word) const;
    bool has_gender(const Argument* argument, std::uint32_t word) const;
    bool is_upper(std::uint32_t places, const Choosing& choosing) const;
    Ending ending_of(const Tag& tag, Place place);
    std::string_view isolate_start(const Tag& tag) const;
    void write_text(std::string_view text, const Tag& tag, Sink& sink) const;

    void visit_date(const layout::PatternRecord& pattern, const Date& date, FormVisitor& visitor);
    void visit_time(const layout::PatternRecord& pattern, const Time& time, FormVisitor& visitor);
    void visit_list(const layout::PatternRecord& pattern, std::span<const ListItem> items,
                    FormVisitor& visitor);

    const StringTable& table_;
    Arguments arguments_;
    Arguments parts_;  ///< Those of the pattern that is being visited.
    Isolates isolates_;
    bool may_have_styles_ = false;
    Error error_ = Error::kNone;
};

}  // namespace kiln
