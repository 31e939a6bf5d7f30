#include "formats/sound/chunks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"
#include "formats/sound/aiff_chunks.h"
#include "formats/sound/mpeg.h"

namespace kiln::formats {
namespace {

constexpr std::size_t kFormHeaderSize = 12;
constexpr std::size_t kChunkHeaderSize = 8;

constexpr auto kReadChunks = std::to_array<std::string_view>(
    {"fmt ", "data", "fact", "smpl", "COMM", "SSND", "FVER", "MARK", "INST", "CHAN"});

/// These chunks change nothing that is heard. Their names may be in any letter case.
constexpr auto kChunksWithoutEffect = std::to_array<std::string_view>(
    {// Padding.
     "junk", "pad ", "fllr", "fake", "filr", "free",
     // Titles, credits and production notes.
     "list", "id3 ", "id32", "bext", "cart", "ixml", "axml", "_pmx", "xmp ", "disp", "name", "auth",
     "(c) ", "anno", "comt", "cset", "md5 ", "aesd", "afsp", "c2pa",
     // Markers, tempo, key and levels, which editors and samplers show.
     "cue ", "acid", "inst", "strc", "tlst", "peak", "levl", "basc", "trns", "cate", "clm ",
     // What an editor keeps for itself.
     "appl", "minf", "elm1", "elmo", "regn", "umid", "ovwf", "dgda", "lgwv", "resu", "saur", "cdif",
     "afan", "afmd", "smed", "muma", "chrp", "bmrk", "cr8r", "sndm", "pcmd"});

bool is_chunk_name(Bytes rest) {
    const std::string_view text = text_of(rest);
    const auto is_printable = [](char it) { return it >= ' ' && it <= '~'; };
    return text.size() >= kChunkHeaderSize && std::ranges::all_of(text.substr(0, 4), is_printable);
}

bool is_without_effect(std::string_view name) {
    std::string lower(name);
    std::ranges::transform(lower, lower.begin(),
                           [](unsigned char it) { return static_cast<char>(std::tolower(it)); });
    return std::ranges::count(kChunksWithoutEffect, lower) > 0;
}

std::uint32_t size_of_chunk(Bytes chunk, bool is_wav) {
    ByteReader reader(chunk.subspan(4));
    return is_wav ? reader.little_endian(4) : reader.big_endian(4);
}

/// Throws `FormatError` for a truncated WAV or AIFF, which libsndfile would read without complaint.
void check_stated_size(Bytes file, bool is_wav) {
    constexpr std::uint32_t kUnknown =
        0x7fff0000;  // A file that was written to a pipe states more.
    if (const std::uint32_t size = size_of_chunk(file, is_wav);
        size < kUnknown && size > file.size()) {
        throw_cut_short();
    }
}

/// Removes chunks from `rest` up to the next sound, or up to bytes that are not a chunk. Returns
/// those that Kiln reads.
SoundChunks take_chunks(Bytes& rest, bool is_wav, SoundOmissions& omissions) {
    SoundChunks chunks;
    while (is_chunk_name(rest) && !has_sound_chunks(rest)) {
        const std::string_view name = text_of(rest.first(4));
        const std::size_t size = size_of_chunk(rest, is_wav);
        const std::size_t room = rest.size() - kChunkHeaderSize;
        const bool is_read = std::ranges::count(kReadChunks, name) > 0;
        if (size > room && !is_read) {
            break;
        }
        const Bytes body = rest.subspan(kChunkHeaderSize, std::min(size, room));
        const bool is_kept = is_read && chunks.emplace(name, body).second;
        if (!is_kept && !is_without_effect(name)) {
            omissions.push_back(
                fmt::format("Kiln does not read its \"{}\" chunk; if the sound plays as it should, "
                            "export it without metadata",
                            name));
        }
        rest = rest.subspan(kChunkHeaderSize + body.size());
        // A chunk of an odd size is padded, though not by every program.
        const bool is_padded = size % 2 != 0 && !rest.empty() && !is_chunk_name(rest);
        rest = rest.subspan(is_padded ? 1 : 0);
    }
    return chunks;
}

void check_leftover(Bytes rest, SoundOmissions& omissions) {
    constexpr std::size_t kLargestIgnored = 1024;
    const std::string_view text = text_of(rest);
    if (text.size() > kLargestIgnored && !text.starts_with("ID3") &&
        text.find_first_not_of('\0') != std::string_view::npos) {
        omissions.push_back(fmt::format(
            "{} bytes follow the sound that its header states, and are left out; export it again",
            text.size()));
    }
}

bool holds_mpeg(Bytes format) {
    constexpr std::uint32_t kMpegLayer3 = 0x55;
    return format.size() >= 2 && ByteReader(format).little_endian(2) == kMpegLayer3;
}

}  // namespace

bool has_sound_chunks(Bytes file) {
    const std::string_view text = text_of(file);
    return text.size() >= kFormHeaderSize &&
           ((text.starts_with("RIFF") && text.substr(8).starts_with("WAVE")) ||
            (text.starts_with("FORM") && text.substr(8).starts_with("AIF")));
}

SoundParts split_chunked(Bytes file, SoundOmissions& omissions) {
    SoundParts parts;
    while (has_sound_chunks(file)) {
        const bool is_wav = text_of(file).starts_with("RIFF");
        check_stated_size(file, is_wav);
        Bytes rest = file.subspan(kFormHeaderSize);
        SoundChunks chunks = take_chunks(rest, is_wav, omissions);
        SoundPart part{.in_file =
                           has_sound_chunks(rest) ? file.first(file.size() - rest.size()) : file};
        file = rest;
        if (!is_wav) {
            read_aiff_chunks(chunks, part, omissions);
        }
        // libsndfile reads to the end of a WAV whose recorder never wrote the size of its samples.
        if (!has_sound_chunks(rest) && !chunks[is_wav ? "data" : "SSND"].empty()) {
            check_leftover(rest, omissions);
        }
        if (is_wav && holds_mpeg(chunks["fmt "])) {
            std::ranges::move(split_mpeg(chunks["data"], omissions), std::back_inserter(parts));
            if (chunks.contains("smpl")) {
                omissions.emplace_back(
                    "it holds MP3, and a loop in such a WAV is left out; export it as PCM");
            }
        } else {
            parts.push_back(std::move(part));
        }
    }
    return parts;
}

}  // namespace kiln::formats
