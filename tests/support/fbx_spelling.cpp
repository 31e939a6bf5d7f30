// The two forms in which an `FbxFile` is written out.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libdeflate.h>
#include <openssl/evp.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "tests/support/fbx_file.h"

namespace kiln::testing {
namespace {

struct AsciiValue {
    bool floats_as_bits = false;

    std::string operator()(const auto& number) const { return fmt::to_string(number); }
    std::string operator()(const std::string& text) const { return '"' + text + '"'; }
    std::string operator()(const FbxName& it) const {
        return fmt::format("\"{}::{}\"", it.type, it.name);
    }

    std::string operator()(const FbxBytes& it) const {
        std::vector<unsigned char> text(it.bytes.size() * 2 + 4);
        const int size =
            EVP_EncodeBlock(text.data(), reinterpret_cast<const unsigned char*>(it.bytes.data()),
                            static_cast<int>(it.bytes.size()));
        return ", \"" + std::string(text.begin(), text.begin() + size) + '"';
    }

    template <class Number>
    std::string operator()(const std::vector<Number>& numbers) const {
        if constexpr (std::is_same_v<Number, float>) {
            if (floats_as_bits) {
                Integers bits(numbers.size());
                std::ranges::transform(numbers, bits.begin(),
                                       [](float it) { return std::bit_cast<std::int32_t>(it); });
                return (*this)(bits);
            }
        }
        return fmt::format("*{} {{\n a: {}\n}}", numbers.size(), fmt::join(numbers, ","));
    }
};

void put_ascii(const FbxRecord& record, std::string& out) {
    out += record.name + ": ";
    for (const FbxValue& value : record.values) {
        out += (&value == record.values.data() ? "" : ", ") +
               std::visit(AsciiValue{record.name == "KeyAttrDataFloat"}, value);
    }
    const bool has_block = !record.children.empty() || record.values.empty();
    out += has_block ? " {\n" : "\n";
    for (const FbxRecord& child : record.children) {
        put_ascii(child, out);
    }
    out += has_block ? "}\n" : "";
}

std::string deflate(const std::string& bytes) {
    static const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>
        kCompressor(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    std::string packed(libdeflate_zlib_compress_bound(kCompressor.get(), bytes.size()), 0);
    packed.resize(libdeflate_zlib_compress(kCompressor.get(), bytes.data(), bytes.size(),
                                           packed.data(), packed.size()));
    return packed;
}

struct BinaryWriter {
    int version = 0;
    bool is_big_endian = false;

    template <class Number>
    std::string raw(Number number) const {
        const auto bytes = std::bit_cast<std::array<char, sizeof number>>(number);
        return is_big_endian ? std::string(bytes.rbegin(), bytes.rend())
                             : std::string(bytes.begin(), bytes.end());
    }

    std::string count(std::size_t size) const { return raw(static_cast<std::uint32_t>(size)); }
    std::string offset(std::size_t size) const { return version >= 7500 ? raw(size) : count(size); }
    std::string end_of_list() const { return std::string(3 * offset(0).size() + 1, 0); }

    std::string operator()(int it) const { return "I" + raw(it); }
    std::string operator()(std::int64_t it) const { return "L" + raw(it); }
    std::string operator()(double it) const { return "D" + raw(it); }
    std::string operator()(char it) const { return "C" + raw(it); }
    std::string operator()(const std::string& it) const { return "S" + count(it.size()) + it; }
    std::string operator()(const FbxName& it) const {
        return (*this)(it.name + '\0' + '\1' + it.type);
    }
    std::string operator()(const FbxBytes& it) const {
        return "R" + count(it.bytes.size()) + it.bytes;
    }

    template <class Number>
    std::string operator()(const std::vector<Number>& numbers) const {
        const std::string_view letters = std::is_integral_v<Number> ? "il" : "fd";
        std::string bytes;
        for (const Number number : numbers) {
            bytes += raw(number);
        }
        const bool is_deflated = numbers.size() > 8;
        bytes = is_deflated ? deflate(bytes) : bytes;
        return letters[sizeof(Number) / 8] + count(numbers.size()) + count(is_deflated ? 1 : 0) +
               count(bytes.size()) + bytes;
    }

    void put(const FbxRecord& record, std::string& out) const {
        std::string values;
        for (const FbxValue& value : record.values) {
            values += std::visit(*this, value);
        }
        const std::size_t start = out.size();
        out += offset(0) + offset(record.values.size()) + offset(values.size()) +
               static_cast<char>(record.name.size()) + record.name + values;
        for (const FbxRecord& child : record.children) {
            put(child, out);
        }
        out += !record.children.empty() || record.values.empty() ? end_of_list() : "";
        out.replace(start, offset(0).size(), offset(out.size()));
    }
};

}  // namespace

std::string FbxFile::ascii(int version) const {
    std::string out = "; FBX project file\n";
    for (const FbxRecord& record : records(version)) {
        put_ascii(record, out);
    }
    return out;
}

std::string FbxFile::binary(int version, bool is_big_endian) const {
    const BinaryWriter writer{version, is_big_endian};
    std::string out = std::string("Kaydara FBX Binary  \0\x1a", 22) +
                      (is_big_endian ? '\1' : '\0') + writer.raw(version);
    for (const FbxRecord& record : records(version)) {
        writer.put(record, out);
    }
    return out + writer.end_of_list();
}

}  // namespace kiln::testing
