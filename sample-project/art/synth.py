"""Tones, noise and rooms as arrays of samples. The make_ scripts import this."""

import subprocess
from typing import Any, Sequence

import numpy as np

from palette import output

RATE = 22050

Sound = Any


def clock(seconds: float) -> Sound:
    """The time of each sample."""
    return np.arange(round(seconds * RATE)) / RATE


def envelope(seconds: float, attack: float, decay: float) -> Sound:
    """Rises, dies away by `decay` a second, and ends at zero."""
    time = clock(seconds)
    return np.minimum(time / attack, 1) * np.exp(-decay * time) * np.tanh(40 * time[::-1])


def tone(note: float, seconds: float, partials: Sequence[tuple[float, float]],
         decay: float) -> Sound:
    """A struck MIDI note. A partial is a ratio and a level, and higher ones die sooner."""
    phase = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * clock(seconds)
    return sum(level * np.sin(phase * ratio) * envelope(seconds, 0.004, decay * ratio ** 0.7)
               for ratio, level in partials)


def harp(note: float, seconds: float = 2.5) -> Sound:
    """A plucked string."""
    return tone(note, seconds, [(1, 1), (2, 0.4), (3, 0.18), (4, 0.08), (5, 0.03)], 5 / seconds)


def bell(note: float, seconds: float) -> Sound:
    """A small chime."""
    return tone(note, seconds, [(1, 1), (2, 0.2), (2.76, 0.12), (4.07, 0.04)], 5 / seconds)


def glide(start: float, end: float, seconds: float, decay: float) -> Sound:
    """A sine that slides between two frequencies."""
    frequency = np.geomspace(start, end, len(clock(seconds)))
    return np.sin(2 * np.pi * np.cumsum(frequency) / RATE) * envelope(seconds, 0.003, decay)


def hiss(seed: int, seconds: float, center: float) -> Sound:
    """Noise around a frequency, which loops."""
    white = np.random.default_rng(seed).normal(size=len(clock(seconds)))
    octaves = np.log2((np.fft.rfftfreq(len(white), 1 / RATE) + 1) / center)
    sound = np.fft.irfft(np.fft.rfft(white) * np.exp(-octaves ** 2), len(white))
    return sound / np.abs(sound).max()


def arrange(seconds: float, events: Sequence[tuple[float, Sound]]) -> Sound:
    """Mixes sounds at their times. What runs past the end comes in at the start."""
    track = np.zeros_like(clock(seconds))
    for start, sound in events:
        track[(round(start * RATE) + np.arange(len(sound))) % len(track)] += sound
    return track


def reverberate(loop: Sound, decay: float, wet: float) -> Sound:
    """Puts a loop in a room, whose tail wraps too."""
    seconds = len(loop) / RATE
    room = hiss(0, seconds, 700) * envelope(seconds, 0.03, decay)
    tail = np.fft.irfft(np.fft.rfft(loop) * np.fft.rfft(room), len(loop))
    return loop + wet * tail * loop.std() / tail.std()


def save(name: str, sound: Sound, peak: float) -> None:
    """Writes 16-bit mono through sox, in the format that the name ends with."""
    samples = np.round(sound * peak / np.abs(sound).max() * 32767).astype("<i2")
    raw = ["-t", "raw", "-r", str(RATE), "-e", "signed", "-b", "16", "-c", "1", "-L", "-"]
    subprocess.run(["sox", "-R", *raw, str(output(name))], input=samples.tobytes(), check=True)
