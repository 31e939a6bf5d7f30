#include "formats/sound/sound_file.h"

#include <fmt/format.h>
#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

using Handle = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

/// A file in memory. It is read from `bytes`, or written to `written`.
struct Stream {
    Bytes bytes;
    Buffer written;
    sf_count_t place = 0;

    Handle open(int mode, SF_INFO& info) {
        SF_VIRTUAL_IO calls{size, seek, read, write, [](void* self) { return of(self).place; }};
        return {sf_open_virtual(&calls, mode, &info, this), sf_close};
    }

    static Stream& of(void* self) { return *static_cast<Stream*>(self); }
    static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }

    static sf_count_t seek(sf_count_t offset, int from, void* self) {
        const sf_count_t start = from == SEEK_END ? size(self) : of(self).place;
        return of(self).place = std::max<sf_count_t>(offset + (from == SEEK_SET ? 0 : start), 0);
    }

    static sf_count_t read(void* into, sf_count_t count, void* self) {
        const Bytes rest = of(self).bytes.subspan(std::min(of(self).place, size(self)));
        count = std::min(count, std::ssize(rest));
        std::copy_n(rest.begin(), count, static_cast<std::byte*>(into));
        of(self).place += count;
        return count;
    }

    static sf_count_t write(const void* from, sf_count_t count, void* self) {
        Stream& stream = of(self);
        stream.written.resize(std::max(size(self), stream.place + count));
        std::memcpy(stream.written.data() + stream.place, from, count);
        stream.bytes = stream.written;
        stream.place += count;
        return count;
    }
};

/// libsndfile takes what there is of a WAV or an AIFF without a word.
bool is_cut_short(Bytes file) {
    const bool is_wav = text_of(file).starts_with("RIFF");
    if (!is_wav && !text_of(file).starts_with("FORM")) {
        return false;
    }
    ByteReader reader(file);
    reader.skip(4);
    const std::uint32_t size = is_wav ? reader.little_endian(4) : reader.big_endian(4);
    constexpr std::uint32_t kUnknown = 0x7fff0000;  // What is written to a pipe states more.
    return size < kUnknown && size > file.size();
}

void check_limits(const SF_INFO& info) {
    if (info.frames == SF_COUNT_MAX) {
        throw_damaged("its length cannot be found");
    }
    if (info.channels > kMostChannels || info.frames > kMostSamples / info.channels) {
        throw FormatError(
            fmt::format("the sound has {} channels of {} samples, and the limits are {} "
                        "channels and {} samples in all; split it",
                        info.channels, info.frames, kMostChannels, kMostSamples));
    }
    if (info.frames == 0 || info.samplerate < 1000 || info.samplerate > 768'000) {
        throw FormatError(
            "the sound is empty, or has a rate outside 1 to 768 kHz; export it again");
    }
}

void read_loop(SNDFILE* file, Recording& recording) {
    SF_INSTRUMENT instrument{};
    sf_command(file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument);
    const auto& loop = instrument.loops[0];
    const std::uint32_t end = std::min(loop.end, recording.frame_count());
    if (instrument.loop_count > 0 && loop.mode != SF_LOOP_NONE && loop.start < end) {
        recording.loop_start = loop.start;
        recording.loop_end = end;
    }
}

}  // namespace

Recording read_sound(Bytes file, const std::function<void(std::size_t)>& announce) {
    if (is_cut_short(file)) {
        throw_cut_short();
    }
    Stream stream{file};
    SF_INFO info{};
    const Handle sound = stream.open(SFM_READ, info);
    if (!sound) {
        throw FormatError(fmt::format(
            "this cannot be read as a sound ({}); export it as WAV or FLAC", sf_strerror(nullptr)));
    }
    check_limits(info);
    announce(info.frames * info.channels);
    Recording recording{static_cast<std::uint32_t>(info.samplerate),
                        static_cast<std::uint32_t>(info.channels),
                        std::vector<float>(info.frames * info.channels)};
    const sf_count_t frames = sf_readf_float(sound.get(), recording.samples.data(), info.frames);
    // An MP3 without a tag that gives its length has only an estimate.
    const bool is_estimate = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
    if (frames < (is_estimate ? std::max<sf_count_t>(info.frames / 10 * 9, 1) : info.frames)) {
        throw_cut_short();
    }
    recording.samples.resize(frames * info.channels);
    if (!std::ranges::all_of(recording.samples, [](float it) { return std::isfinite(it); })) {
        throw_damaged("some samples are not numbers");
    }
    read_loop(sound.get(), recording);
    return recording;
}

std::vector<std::int16_t> to_16_bits(const std::vector<float>& samples) {
    std::vector<std::int16_t> whole(samples.size());
    std::ranges::transform(samples, whole.begin(), [](float it) {
        return static_cast<std::int16_t>(std::lround(std::clamp(it * 32768, -32768.0F, 32767.0F)));
    });
    return whole;
}

Buffer write_wav(const Recording& recording) {
    Stream stream;
    SF_INFO info{.samplerate = static_cast<int>(recording.rate),
                 .channels = static_cast<int>(recording.channels),
                 .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    sf_writef_short(stream.open(SFM_WRITE, info).get(), to_16_bits(recording.samples).data(),
                    recording.frame_count());
    return std::move(stream.written);
}

}  // namespace kiln::formats
