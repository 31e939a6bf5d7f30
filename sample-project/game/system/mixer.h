#pragma once

#include <opus.h>

#include <array>
#include <span>

#include "kiln/sound.h"

namespace demo {

/// Left and right, at `kiln::kOpusRate`.
using Frame = std::array<float, 2>;

/// One sound as it plays.
class Voice {
public:
    /// Starts the sound, whose pack must stay open while it plays.
    void start(const kiln::Sound& sound, float volume, bool loops);

    /// Stops the sound.
    void stop() { is_playing_ = false; }

    /// Returns whether the sound has neither ended nor been stopped.
    bool is_playing() const { return is_playing_; }

    /// Adds the sound's next frames to `frames`.
    void add_to(std::span<Frame> frames);

private:
    Frame pcm_frame(std::size_t index) const;
    Frame opus_frame(std::size_t index);

    kiln::Sound sound_;
    bool is_playing_ = false;
    bool loops_ = false;
    float volume_ = 0;
    double place_ = 0;  ///< The playback position, in the sound's frames.

    /// libopus takes the memory that it is given. A stereo decoder of version 1.3 needs 27 KB.
    alignas(16) std::array<std::byte, 256 << 10> decoder_{};
    std::array<Frame, kiln::kOpusPacketFrames> decoded_{};
    std::size_t next_packet_ = 0;
};

class Mixer {
public:
    /// Plays a sound once. The sound is dropped if all voices are in use.
    void play(const kiln::Sound& sound);

    /// Loops a sound, in place of the music before it.
    void play_music(const kiln::Sound& sound);

    /// Stops the music and all sounds.
    void stop_all();

    /// Fills `frames` with the sum of all that is playing.
    void mix(std::span<Frame> frames);

private:
    Voice music_;
    std::array<Voice, 12> voices_;
};

}  // namespace demo
