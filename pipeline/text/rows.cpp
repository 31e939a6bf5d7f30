#include "pipeline/text/rows.h"

#include <array>
#include <cstring>

#include "formats/bytes/byte_reader.h"

namespace kiln::pipeline {
namespace {

constexpr std::array kTexts{&Row::label, &Row::text, &Row::source, &Row::sheet};
constexpr std::array kNumbers{&Row::row, &Row::label_column, &Row::text_column};

}  // namespace

Buffer serialize(const Rows& rows) {
    Buffer bytes;
    append_value(bytes, rows.complete);
    for (const Row& row : rows.rows) {
        append_value(bytes, row.id.value);
        append_value(bytes, row.refused);
        for (const auto number : kNumbers) {
            append_value(bytes, row.*number);
        }
        for (const auto text : kTexts) {
            append_value(bytes, static_cast<std::uint32_t>((row.*text).size()));
            append(bytes, bytes_of(row.*text));
        }
    }
    return bytes;
}

Rows deserialize_rows(Bytes bytes, std::string_view file) {
    formats::ByteReader reader(bytes);
    Rows rows;
    rows.complete = reader.byte() != 0;
    while (reader.remaining() > 0) {
        Row& row = rows.rows.emplace_back();
        row.file = file;
        std::memcpy(&row.id.value, reader.take(sizeof row.id).data(), sizeof row.id);
        row.refused = reader.byte() != 0;
        for (const auto number : kNumbers) {
            row.*number = reader.little_endian(4);
        }
        for (const auto text : kTexts) {
            row.*text = text_of(reader.take(reader.little_endian(4)));
        }
    }
    return rows;
}

}  // namespace kiln::pipeline
