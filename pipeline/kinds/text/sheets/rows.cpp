#include "pipeline/kinds/text/sheets/rows.h"

#include <array>
#include <cstring>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::array kTexts{&Row::label,  &Row::text,      &Row::source,   &Row::earlier_source,
                            &Row::gender, &Row::status,    &Row::notes,    &Row::box,
                            &Row::sheet,  &Row::max_chars, &Row::max_bytes};

/// Each is followed by its texts. The bytes never leave the store of the program that wrote them.
struct RowHeader {
    LabelId id;
    std::uint32_t row = 0;
    std::uint32_t label_column = 0;
    std::uint32_t text_column = 0;
    std::uint32_t refused = 0;
    std::uint32_t retired = 0;
    std::array<std::uint32_t, kTexts.size()> sizes{};
};

struct RowsHeader {
    std::uint32_t count = 0;
    std::uint32_t export_time_size = 0;
    std::uint32_t complete = 0;
    std::uint32_t shares_file = 0;
};

static_assert(std::has_unique_object_representations_v<RowHeader>);

std::string_view take_text(Bytes& bytes, std::size_t size) {
    const std::string_view text = text_of(bytes).substr(0, size);
    bytes = bytes.subspan(text.size());
    return text;
}

template <class Header>
Header take_header(Bytes& bytes) {
    Header header;
    const std::string_view taken = take_text(bytes, sizeof header);
    std::memcpy(&header, taken.data(), taken.size());
    return header;
}

struct Split {
    std::string_view before;
    std::string_view after;
};

/// An East Asian keyboard gives the full-width sign.
Split split_at_sign(std::string_view label) {
    constexpr std::string_view kFullWidth = "＃";
    const std::size_t at = std::min(label.find('#'), label.find(kFullWidth));
    if (at == std::string_view::npos) {
        return {label, ""};
    }
    return {trim(label.substr(0, at)),
            label.substr(at + (label[at] == '#' ? 1 : kFullWidth.size()))};
}

}  // namespace

std::string_view Row::base_label() const { return split_at_sign(label).before; }
std::string_view Row::form() const { return split_at_sign(label).after; }
bool Row::has_text() const { return has_ink(text); }

Row labelled_row(std::string_view label) {
    return {.id = LabelId(canonical(split_at_sign(label).before)), .label = label};
}

std::vector<std::string> form_words(std::string_view form) {
    std::vector<std::string> words;
    while (!form.empty()) {
        const auto [word, rest] = split_at_sign(form);
        const std::size_t equals = word.find('=');
        words.push_back(canonical(trim(word.substr(0, equals))));
        if (equals != std::string_view::npos) {
            words.back() += "=" + canonical(trim(word.substr(equals + 1)));
        }
        form = rest;
    }
    return words;
}

Buffer serialize(const Rows& rows) {
    std::size_t size = sizeof(RowsHeader) + rows.export_time.size();
    for (const Row& row : rows.rows) {
        size += sizeof(RowHeader);
        for (const auto text : kTexts) {
            size += (row.*text).size();
        }
    }
    Buffer bytes;
    bytes.reserve(size);
    append_value(bytes, RowsHeader{static_cast<std::uint32_t>(rows.rows.size()),
                                   static_cast<std::uint32_t>(rows.export_time.size()),
                                   rows.complete ? 1U : 0U, rows.shares_file ? 1U : 0U});
    append(bytes, bytes_of(rows.export_time));
    for (const Row& row : rows.rows) {
        RowHeader header{row.id,
                         row.row,
                         row.label_column,
                         row.text_column,
                         row.refused ? 1U : 0U,
                         row.retired ? 1U : 0U};
        for (std::size_t index = 0; index < kTexts.size(); ++index) {
            header.sizes[index] = static_cast<std::uint32_t>((row.*kTexts[index]).size());
        }
        append_value(bytes, header);
        for (const auto text : kTexts) {
            append(bytes, bytes_of(row.*text));
        }
    }
    return bytes;
}

Rows deserialize_rows(Bytes bytes, std::string_view file) {
    const auto all = take_header<RowsHeader>(bytes);
    Rows rows{.export_time = take_text(bytes, all.export_time_size),
              .complete = all.complete != 0,
              .shares_file = all.shares_file != 0,
              .file = file};
    rows.rows.reserve(all.count);
    while (!bytes.empty()) {
        const auto header = take_header<RowHeader>(bytes);
        Row& row = rows.rows.emplace_back(Row{.id = header.id,
                                              .row = header.row,
                                              .label_column = header.label_column,
                                              .text_column = header.text_column,
                                              .refused = header.refused != 0,
                                              .retired = header.retired != 0,
                                              .file = file});
        for (std::size_t index = 0; index < kTexts.size(); ++index) {
            row.*kTexts[index] = take_text(bytes, header.sizes[index]);
        }
    }
    return rows;
}

}  // namespace kiln::pipeline
