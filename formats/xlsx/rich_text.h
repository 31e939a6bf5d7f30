#pragma once

#include <string>
#include <string_view>

namespace kiln::formats {

/// Gathers the text of a shared or an inline string from the elements within it.
class RichText {
public:
    void start(std::string_view element);
    void end(std::string_view element);
    void add(std::string_view text);
    std::string take();

private:
    std::string text_;
    bool in_text_ = false;
    bool in_furigana_ = false;
};

/// `_x000D_` stands for that UTF-16 unit, and so `_x005F_` for the first letter of such a text.
std::string decode_escapes(std::string text);
std::string protect_escapes(std::string_view text);

}  // namespace kiln::formats
