// The one serialization of jobs, results and the payloads that steps hand to one another. It takes
// numbers, enums, texts, ids, optionals, vectors, sets, maps, and plain structs of these, whose
// fields it finds by itself (see fields.h).
//
// The bytes carry no version, since a step's key holds the identity of the program that wrote them.
// A struct starts with the number of its fields, so that one that has since grown is refused.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "formats/bytes/buffer.h"
#include "kiln/id.h"
#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/job/digest.h"
#include "pipeline/job/fields.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

/// The bytes are cut short, or were written from another type.
class DecodingError : public std::runtime_error {
public:
    DecodingError() : std::runtime_error("data from another step is damaged") {}
};

template <class T>
concept WholeNumber = std::integral<T> || std::is_enum_v<T>;

template <class T>
concept Collection = requires(T items) { items.insert(items.end(), *items.begin()); };

/// Writes values. `serialize` runs one encoder that only measures them, and then one that fills a
/// buffer of that size, which is much quicker than growing a buffer.
class Encoder {
public:
    /// An encoder without a destination only measures. Any other must have room for all values.
    explicit Encoder(std::byte* destination = nullptr) : destination_(destination) {}

    /// Returns the number of bytes so far.
    std::size_t size() const { return size_; }

    template <WholeNumber T>
    void write(T value) {
        write_number(static_cast<std::uint64_t>(value));
    }

    template <class T>
    void write(Id<T> id) {
        put(&id.value, sizeof id.value);
    }

    void write(float value) { put(&value, sizeof value); }
    void write(const Digest& digest) { put(digest.bytes.data(), digest.bytes.size()); }
    void write(const Buffer& bytes) { write(text_of(bytes)); }
    void write(const std::string& text) { write(std::string_view(text)); }
    void write(std::string_view text) {
        write_number(text.size());
        put(text.data(), text.size());
    }

    void write(const Options& options);

    /// Writes the code's name, since its number changes when another code is added.
    void write(Code code) { write(info(code).name); }

    template <class T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value) {
            write(*value);
        }
    }

    template <class Key, class Value>
    void write(const std::pair<Key, Value>& pair) {
        write(pair.first);
        write(pair.second);
    }

    template <Collection T>
    void write(const T& items) {
        write_number(items.size());
        for (const auto& item : items) {
            write(item);
        }
    }

    template <class Struct>
        requires std::is_aggregate_v<Struct>
    void write(const Struct& value) {
        write_number(kFieldCount<Struct>);
        for_each_field(value, [this](const auto& field) { this->write(field); });
    }

private:
    /// Writes seven bits a byte, the lowest first. The top bit says that another byte follows.
    void write_number(std::uint64_t number) {
        for (; number >= 0x80; number >>= 7) {
            put_byte(number | 0x80);
        }
        put_byte(number);
    }

    void put_byte(std::uint64_t bits) {
        const auto byte = static_cast<std::byte>(bits);
        put(&byte, 1);
    }

    void put(const void* bytes, std::size_t count) {
        if (destination_ != nullptr && count > 0) {
            std::memcpy(destination_ + size_, bytes, count);
        }
        size_ += count;
    }

    std::byte* destination_;
    std::size_t size_ = 0;
};

/// Reads what an `Encoder` wrote, and never past the end. Each `read` throws `DecodingError`.
class Decoder {
public:
    explicit Decoder(Bytes bytes) : rest_(bytes) {}

    template <WholeNumber T>
    void read(T& value) {
        const std::uint64_t number = read_number();
        value = static_cast<T>(number);
        require(static_cast<std::uint64_t>(value) == number);
    }

    template <class T>
    void read(Id<T>& id) {
        read_raw(id.value);
    }

    void read(float& value) { read_raw(value); }
    void read(Digest& digest) { read_raw(digest.bytes); }
    void read(Buffer& bytes);
    void read(std::string& text) { text = text_of(take(read_number())); }
    void read(std::string_view& text) { text = text_of(take(read_number())); }
    void read(Code& code);
    void read(Options& options);

    template <class T>
    void read(std::optional<T>& value) {
        bool has_value = false;
        read(has_value);
        if (has_value) {
            read(value.emplace());
        }
    }

    template <Collection T>
    void read(T& items) {
        const std::uint64_t count = read_number();
        require(count <= rest_.size());  // No item is shorter than a byte.
        if constexpr (requires { items.reserve(count); }) {
            items.reserve(count);
        }
        for (std::uint64_t index = 0; index < count; ++index) {
            read_item(items);
        }
    }

    template <class Struct>
        requires std::is_aggregate_v<Struct>
    void read(Struct& value) {
        require(read_number() == kFieldCount<Struct>);
        for_each_field(value, [this](auto& field) { this->read(field); });
    }

    /// Throws unless all bytes have been read.
    void finish() const { require(rest_.empty()); }

private:
    static void require(bool holds) {
        if (!holds) {
            throw DecodingError();
        }
    }

    template <class T>
    void read_item(T& items) {
        if constexpr (requires { items.emplace_back(); }) {
            read(items.emplace_back());
        } else {
            typename T::key_type key{};
            read(key);
            if constexpr (requires { typename T::mapped_type; }) {
                read(items[std::move(key)]);
            } else {
                items.insert(items.end(), std::move(key));
            }
        }
    }

    template <class T>
    void read_raw(T& value) {
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
    }

    Bytes take(std::uint64_t size) {
        require(size <= rest_.size());
        const Bytes taken = rest_.first(size);
        rest_ = rest_.subspan(size);
        return taken;
    }

    /// Most numbers take one byte, and a large payload has millions.
    std::uint64_t read_number() {
        const auto first = std::to_integer<std::uint64_t>(take(1)[0]);
        return first < 0x80 ? first : read_long_number(first);
    }

    std::uint64_t read_long_number(std::uint64_t first);

    Bytes rest_;
};

/// Returns a value's bytes, which depend on nothing but the value.
template <class T>
Buffer serialize(const T& value) {
    Encoder measure;
    measure.write(value);
    Buffer bytes(measure.size());
    Encoder(bytes.data()).write(value);
    return bytes;
}

/// Reads what `serialize` wrote from a `T`. Any `std::string_view` in the result points into
/// `bytes`. Throws `DecodingError`.
template <class T>
T deserialize(Bytes bytes) {
    T value{};
    Decoder decoder(bytes);
    decoder.read(value);
    decoder.finish();
    return value;
}

}  // namespace kiln::pipeline
