#include <algorithm>
#include <bit>

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"
#include "formats/deflate/deflate.h"
#include "formats/fbx/arrays.h"
#include "formats/fbx/records.h"

namespace kiln::formats::fbx {
namespace {

constexpr std::string_view kSignature("Kaydara FBX Binary  \0\x1a", 22);
constexpr int kFirstWithLongOffsets = 7500;

class BinaryParser {
public:
    explicit BinaryParser(Bytes file) : size_(file.size()), reader_(file) {}

    Document parse() {
        reader_.skip(kSignature.size());
        is_big_endian_ = reader_.byte() != 0;
        Document document{static_cast<int>(std::min<std::uint64_t>(take(4), 99999))};
        check_version(document.version);
        offset_size_ = document.version >= kFirstWithLongOffsets ? 8 : 4;
        while (take_child(document.root, 1)) {
        }
        return document;
    }

private:
    std::size_t position() const { return size_ - reader_.remaining(); }

    std::uint64_t take(std::size_t size) {
        return read_unsigned(reader_.take(size).data(), size, is_big_endian_);
    }

    /// Reads one record. Returns false at the record of zeros that ends a list.
    bool take_child(Record& parent, std::size_t depth) {
        check_depth(depth);
        const std::uint64_t end = take(offset_size_);
        const std::uint64_t value_count = take(offset_size_);
        const std::uint64_t values_size = take(offset_size_);
        const std::string_view name = text_of(reader_.take(reader_.byte()));
        if (end == 0) {
            return false;
        }
        if (end > size_ || values_size > reader_.remaining()) {
            throw_cut_short();
        }
        Record& record = parent.children.emplace_back(Record{name});
        const std::size_t values_end = position() + values_size;
        record.values.reserve(std::min<std::uint64_t>(value_count, 16));
        while (record.values.size() < value_count && position() < values_end) {
            record.values.push_back(take_value());
        }
        const bool has_all_values = position() == values_end;
        while (has_all_values && position() < end && take_child(record, depth + 1)) {
        }
        if (!has_all_values || position() != end) {
            throw_damaged("a record is not as long as it says");
        }
        return true;
    }

    static Value whole(std::int64_t number) {
        return {.integer = number, .real = static_cast<double>(number)};
    }

    /// Reads a letter, which is also a boolean. Some programs write T and F for that, or Y and N.
    Value take_letter() {
        const std::string_view letter = text_of(reader_.take(1));
        Value value = whole(letter[0] == '\0' || letter == "F" || letter == "N" ? 0 : 1);
        value.bytes = letter;
        return value;
    }

    Value take_value() {
        const auto type = static_cast<char>(reader_.byte());
        switch (type) {
            case 'B':
            case 'C': return take_letter();
            case 'Z': return whole(static_cast<std::int8_t>(take(1)));
            case 'Y': return whole(static_cast<std::int16_t>(take(2)));
            case 'I': return whole(static_cast<std::int32_t>(take(4)));
            case 'L': return whole(static_cast<std::int64_t>(take(8)));
            case 'F': return real_value(std::bit_cast<float>(static_cast<std::uint32_t>(take(4))));
            case 'D': return real_value(std::bit_cast<double>(take(8)));
            case 'R':
            case 'S': return {.kind = Value::Kind::kText, .bytes = text_of(reader_.take(take(4)))};
            default: return take_array(type);
        }
    }

    Value take_array(char type) {
        if (element_size(type) == 0) {
            throw_damaged("a value is of no known type");
        }
        Value array{
            .kind = Value::Kind::kBinaryArray, .element = type, .is_big_endian = is_big_endian_};
        array.count = static_cast<std::uint32_t>(take(4));
        array.is_deflated = take(4) != 0;
        array.bytes = text_of(reader_.take(take(4)));

        const std::size_t size = array.count * element_size(type);
        if (array.is_deflated ? size > array.bytes.size() * kBestDeflateRatio
                              : size != array.bytes.size()) {
            throw_damaged("an array is not as long as it says");
        }
        unpacked_ += std::size_t{array.count} * sizeof(double);
        if (unpacked_ > kMaxUnpackedBytes) {
            throw FormatError("the scene unpacks to more than 4 GB, which is the limit; split it");
        }
        return array;
    }

    std::size_t size_;
    ByteReader reader_;
    bool is_big_endian_ = false;
    std::size_t offset_size_ = 4;
    std::size_t unpacked_ = 0;
};

}  // namespace

bool is_binary(Bytes file) { return text_of(file).starts_with(kSignature); }

Document parse_binary(Bytes file) { return BinaryParser(file).parse(); }

}  // namespace kiln::formats::fbx
