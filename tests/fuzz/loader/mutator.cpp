// Blind changes would nearly all end at a checksum. These take packs apart, change one entry, and
// write them again with checksums that hold.
#include <cstring>
#include <random>

#include "formats/pack/storage.h"
#include "kiln/checksum.h"
#include "tests/fuzz/loader/views.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace kiln::fuzzing {
namespace {

/// Larger inputs lose entries, since small ones run faster.
constexpr std::size_t kSmallInput = 8 << 10;
constexpr std::size_t kMostPacks = 4;

struct Part {
    std::size_t pack = 0;
    std::uint64_t id = 0;
    bool is_replacement = false;
    formats::OwnedEntry entry;
};

/// Gives how many of the bytes are left.
std::size_t mutate(std::span<std::byte> room, std::size_t size) {
    return room.empty()
               ? 0
               : LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(room.data()), size, room.size());
}

class Mutator {
public:
    Mutator(Bytes input, unsigned seed) : random_(seed) {
        const std::vector<Buffer> files = split_input(input);
        for (std::size_t at = 0; at < std::min(files.size(), kMostPacks); ++at) {
            const Pack pack = *Pack::open(files[at]);
            for (std::size_t index = 0; index < pack.entry_count(); ++index) {
                const Entry it = pack.entry(index);
                parts_.push_back({at,
                                  it.id,
                                  it.is_replacement,
                                  {it.kind, it.version, std::string(it.name),
                                   Buffer(it.bytes.begin(), it.bytes.end()), it.storage}});
            }
        }
        std::ranges::shuffle(parts_, random_);
        const bool is_large = input.size() > kSmallInput;
        parts_.resize(std::clamp<std::size_t>(parts_.size(), 1, is_large ? 1 + below(2) : 8));
    }

    Buffer mutated() {
        below(8) == 0 ? change_record(parts_[0]) : change_bytes(parts_[0].entry.bytes);
        Buffer input;
        for (std::size_t pack = 0; pack < kMostPacks; ++pack) {
            append(input, write(pack));
        }
        return input;
    }

private:
    std::size_t below(std::size_t end) { return end > 0 ? random_() % end : 0; }

    /// Most changes move nothing, since offsets lead all over an entry, and many are to its header.
    void change_bytes(Buffer& bytes) {
        const std::size_t size = bytes.size();
        if (below(16) == 0) {
            bytes.resize(size + 64);
            bytes.resize(mutate(bytes, size));
            return;
        }
        const std::size_t start = below(below(3) == 0 ? std::min<std::size_t>(size, 256) : size);
        const std::size_t length = std::min(size - start, std::size_t{4} << below(5));
        mutate(std::span(bytes).subspan(start, length), length);
    }

    void change_record(Part& part) {
        formats::OwnedEntry& entry = part.entry;
        switch (below(8)) {
            case 0: entry.storage = static_cast<Storage>(below(5)); break;
            case 1: entry.kind = static_cast<Kind>(below(15)); break;
            case 2: formats::compress(entry); break;
            case 3: part.is_replacement = !part.is_replacement; break;
            case 4: add_in_some_pack(part, part.id, entry); break;
            case 5:
                add_in_some_pack(part, part.id + below(2), formats::shared_entry("", view(part)));
                break;
            default: rename(entry.name);
        }
    }

    static void rename(std::string& name) {
        const std::size_t size = name.size();
        name.resize(std::max<std::size_t>(size, 64));
        name.resize(mutate(std::as_writable_bytes(std::span(name)), size));
    }

    void add_in_some_pack(const Part& model, std::uint64_t id, formats::OwnedEntry entry) {
        parts_.push_back({below(kMostPacks), id, model.is_replacement, std::move(entry)});
    }

    static Entry view(const Part& part) {
        Entry entry = part.entry.view();
        entry.id = part.id;
        entry.is_replacement = part.is_replacement;
        return entry;
    }

    Buffer write(std::size_t pack) {
        std::vector<Entry> entries;
        for (const Part& part : parts_) {
            if (part.pack == pack) {
                entries.push_back(view(part));
            }
        }
        Buffer file = entries.empty() ? Buffer() : formats::write_pack(entries);
        if (!file.empty() && below(64) == 0) {
            change_index(file);
        }
        return file;
    }

    static void change_index(Buffer& file) {
        layout::PackHeader header;
        std::memcpy(&header, file.data(), sizeof header);
        const std::size_t end =
            sizeof header + header.entry_count * sizeof(layout::EntryRecord) + header.names_size;
        const auto index = std::span(file).first(end).subspan(layout::kPackChecksumStart);
        mutate(index, index.size());
        const std::uint64_t sum = checksum(index);
        std::memcpy(&file[offsetof(layout::PackHeader, checksum)], &sum, sizeof sum);
    }

    std::minstd_rand random_;
    std::vector<Part> parts_;
};

}  // namespace
}  // namespace kiln::fuzzing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
    const kiln::Buffer input =
        kiln::fuzzing::Mutator(std::as_bytes(std::span(data, size)), seed).mutated();
    if (input.size() > room) {
        return size;
    }
    std::memcpy(data, input.data(), input.size());
    return input.size();
}
