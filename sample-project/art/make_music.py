"""Composes the two loops of music, each 24 seconds without a seam. Needs numpy and sox.

    python3 sample-project/art/make_music.py
"""

import numpy as np

from synth import Sound, arrange, bell, clock, glide, harp, hiss, reverberate, save

SECONDS = 24
BAR = 3
BEAT = BAR / 4

# For each bar, a chord's root and third, and the tune as notes with their beats.
FIELD: list[tuple[int, int, list[tuple[int, float]]]] = [
    (50, 4, [(74, 1.5), (76, 0.5), (78, 2)]),
    (47, 3, [(81, 1), (78, 1), (74, 2)]),
    (43, 4, [(71, 1.5), (74, 0.5), (79, 1), (78, 1)]),
    (45, 4, [(76, 3)]),
    (50, 4, [(78, 1.5), (81, 0.5), (83, 1), (81, 1)]),
    (43, 4, [(79, 1), (78, 1), (74, 1), (71, 1)]),
    (45, 4, [(69, 1), (73, 1), (76, 1.5), (73, 0.5)]),
    (50, 4, [(74, 3)]),
]

# For each two bars, a chord and the chimes above it.
MINE = [((38, 50, 57, 65), (74, 77, 69)), ((34, 53, 58, 62), (70, 77, 74)),
        ((43, 50, 58, 62), (79, 74, 70)), ((45, 52, 57, 61), (76, 73, 69))]


def breath(note: float, seconds: float, swell: float) -> Sound:
    """A soft held note, like a flute's."""
    time = clock(seconds)
    phase = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * time
    phase += 0.35 * np.sin(2 * np.pi * 5 * time) * np.minimum(time, 1) * (note > 66)
    level = np.sin(np.pi / 2 * np.minimum(np.minimum(time, time[::-1]) / swell, 1)) ** 2
    return level * (np.sin(phase) + 0.2 * np.sin(2 * phase) + 0.07 * np.sin(3 * phase))


def field() -> Sound:
    """A flute over a harp, in D major."""
    events = []
    for bar, (root, third, tune) in enumerate(FIELD):
        start = float(bar * BAR)
        events.append((start, 0.14 * breath(root, BAR + 0.6, 0.7)))
        for step, rise in enumerate((0, 7, 12, 12 + third, 19, 12 + third, 12, 7)):
            events.append((start + step * BEAT / 2, (0.2 if step else 0.3) * harp(root + rise)))
        for note, beats in tune:
            events.append((start, 0.2 * breath(note, beats * BEAT + 0.1, 0.12)))
            start += beats * BEAT
    return reverberate(arrange(SECONDS, events), 3, 0.35)


def mine() -> Sound:
    """Slow chords in D minor, with chimes, drips and a draught."""
    events: list[tuple[float, Sound]] = []
    for index, (chord, chimes) in enumerate(MINE):
        start = index * 2 * BAR
        events += [(start - 1, 0.11 * breath(note, 2 * BAR + 2, 2.5)) for note in chord]
        events += [(start + beat * BEAT, 0.2 * bell(note, 3))
                   for beat, note in zip((1, 3, 6), chimes)]
    events += [(time, 0.08 * glide(900, 1900, 0.08, 40)) for time in (3.4, 9.9, 10.5, 17.2, 21.1)]
    return reverberate(arrange(SECONDS, events), 1.5, 0.6) + 0.04 * hiss(5, SECONDS, 220)


def main() -> None:
    """Writes both loops."""
    save("music/field.flac", field(), 0.5)
    save("music/mine.flac", mine(), 0.45)


if __name__ == "__main__":
    main()
