#include "formats/sound/sound_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"
#include "formats/sound/chunks.h"
#include "formats/sound/comments.h"
#include "formats/sound/flac_blocks.h"
#include "formats/sound/mpeg.h"
#include "formats/sound/ogg_streams.h"
#include "formats/sound/sndfile_io.h"
#include "formats/sound/speakers.h"

namespace kiln::formats {
namespace {

/// Some programs put an ID3 tag before a file of any format.
Bytes without_id3_tags(Bytes file) {
    constexpr std::size_t kHeaderSize = 10;
    while (file.size() >= kHeaderSize && text_of(file).starts_with("ID3")) {
        std::size_t size = 0;
        for (const std::byte seven_bits : file.subspan(6, 4)) {
            size = size << 7 | std::to_integer<std::size_t>(seven_bits & std::byte{0x7f});
        }
        file = file.subspan(std::min(kHeaderSize + size, file.size()));
    }
    return file;
}

bool starts_with_mpeg_frame(Bytes content) {
    constexpr std::uint32_t kSync = 0xffe0;
    return content.size() >= 2 && (ByteReader(content).big_endian(2) & kSync) == kSync;
}

/// Returns no parts for a format that Kiln has no reader of its own for.
SoundParts split_sound(Bytes file, SoundOmissions& omissions) {
    const Bytes content = without_id3_tags(file);
    if (has_sound_chunks(content)) {
        return split_chunked(content, omissions);
    }
    if (text_of(content).starts_with("OggS")) {
        return split_ogg(content, omissions);
    }
    if (text_of(content).starts_with("fLaC")) {
        return split_flac(content, omissions);
    }
    if (starts_with_mpeg_frame(content)) {
        return split_mpeg(file, omissions);
    }
    if (suits_sndfile(file)) {
        return {};
    }
    // An MP3 may start with padding or within a frame. A few frames can be found in any file.
    SoundParts parts = split_mpeg(file, omissions);
    std::size_t in_frames = 0;
    for (const SoundPart& part : parts) {
        in_frames += part.bytes().size();
    }
    return in_frames > content.size() / 2 ? parts : SoundParts();
}

std::size_t count_samples(const SoundParts& parts) {
    std::int64_t samples = 0;
    for (const SoundPart& part : parts) {
        samples += part.mpeg_samples ? *part.mpeg_samples : count_sndfile_samples(part);
        if (samples > kMostSamples) {
            throw FormatError(fmt::format(
                "the sound has more than the limit of {} samples in all its channels; split it",
                kMostSamples));
        }
    }
    return static_cast<std::size_t>(samples);
}

Recording decode_part(SoundPart& part) {
    Recording recording = part.mpeg_samples ? decode_mpeg(part) : decode_sndfile(part);
    if (recording.rate < 1000 || recording.rate > 768'000) {
        throw FormatError("the sound has a rate outside 1 to 768 kHz; export it again");
    }
    if (!std::ranges::all_of(recording.samples, [](float it) { return std::isfinite(it); })) {
        throw_damaged("some samples are not numbers");
    }
    order_channels(recording, part.speakers);
    return recording;
}

/// A truncated first part is an error. A truncated later part is only a warning, since the file is
/// still of use.
std::vector<Recording> decode_parts(SoundParts& parts, SoundOmissions& omissions) {
    std::vector<Recording> recordings;
    for (SoundPart& part : parts) {
        recordings.push_back(decode_part(part));
        if (part.is_cut_short && recordings.size() == 1) {
            throw_cut_short();
        }
        if (part.is_cut_short) {
            omissions.emplace_back(
                "it is joined from several sounds, and one is cut short; export it again");
        }
    }
    return recordings;
}

/// Returns the loops that a part marks, and that lie within the `frames` from its start.
std::vector<SoundLoop> loops_of(const SoundPart& part, std::uint32_t rate, std::uint32_t frames,
                                SoundOmissions& omissions) {
    std::vector<SoundLoop> marked = part.loops;
    if (const std::optional<SoundLoop> loop = loop_in_comments(part, rate, omissions)) {
        marked.push_back(*loop);
    }
    std::vector<SoundLoop> loops;
    for (SoundLoop loop : marked) {
        // An editor that has no loop to save may save one from frame 0 to frame 0.
        if (loop.start == 0 && loop.end <= 1) {
            continue;
        }
        // Editors differ on whether the end is the last frame or the one after it.
        const bool ends_late = loop.end != UINT32_MAX && loop.end > frames + 1;
        loop.end = std::min(loop.end, frames);
        if (loop.start >= loop.end) {
            omissions.push_back(
                fmt::format("its loop starts at sample {}, which is not before the end of the loop "
                            "and of the sound, so it is left out; set it again",
                            loop.start));
            continue;
        }
        if (ends_late) {
            omissions.push_back(fmt::format(
                "its loop ends past the sound's {} samples, and is cut there; set it again",
                frames));
        }
        loops.push_back(loop);
    }
    return loops;
}

/// Gives the first loop to the recording of the part that marks it. It may reach into later parts,
/// since a file is often tagged after it is joined.
void find_loop(const SoundParts& parts, std::vector<Recording>& recordings,
               SoundOmissions& omissions) {
    const auto seconds_of = [](const Recording& it) {
        return static_cast<double>(it.frame_count()) / it.rate;
    };
    double seconds_left = 0;
    for (const Recording& recording : recordings) {
        seconds_left += seconds_of(recording);
    }
    bool has_loop = false;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        Recording& recording = recordings[index];
        if (recording.samples.empty()) {
            continue;
        }
        const auto frames_left = static_cast<std::uint32_t>(
            std::min<double>(std::round(seconds_left * recording.rate), kMostSamples));
        seconds_left -= seconds_of(recording);
        for (const SoundLoop& loop :
             loops_of(parts[index], recording.rate, frames_left, omissions)) {
            if (!std::exchange(has_loop, true)) {
                recording.loop = loop;
            } else if (loop != recording.loop) {
                omissions.emplace_back(
                    "it has several loops, and only the first is packed; delete the others");
            }
        }
    }
}

void drop_repeats(SoundOmissions& omissions) {
    constexpr std::size_t kMostOmissions = 20;
    std::set<std::string> seen;
    std::erase_if(omissions, [&](const std::string& it) {
        return seen.size() == kMostOmissions || !seen.insert(it).second;
    });
}

}  // namespace

SoundFile read_sound(Bytes file, const std::function<void(std::size_t)>& announce) {
    SoundFile sound;
    SoundParts parts = split_sound(file, sound.omissions);
    if (parts.empty()) {
        // libsndfile knows more formats, or says what is wrong.
        parts.push_back({.in_file = file});
    }
    announce(count_samples(parts));
    sound.parts = decode_parts(parts, sound.omissions);
    find_loop(parts, sound.parts, sound.omissions);
    std::erase_if(sound.parts, [](const Recording& it) { return it.samples.empty(); });
    if (sound.parts.empty()) {
        throw FormatError("the sound is empty; export it again");
    }
    drop_repeats(sound.omissions);
    return sound;
}

}  // namespace kiln::formats
