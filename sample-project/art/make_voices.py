"""Speaks the ghost's line in each language, with an echo. Needs espeak-ng and sox.

    python3 sample-project/art/make_voices.py
"""

import subprocess

from palette import output

LINES = {
    "en": "Leave this place!",
    "de": "Verlass diesen Ort!",
    "fr": "Quitte ce lieu !",
    "ja": "ここからたちされ",
    "ko": "이곳을 떠나라!",
    "ru": "Уходи отсюда!",
    # espeak-ng misreads Thai script, so this is ออกไปจากที่นี่ in its phonemes.
    "th": "[[?O:k pai tSa:k thi: ni:]]",
    # Its vowels are marked, or espeak-ng would say "he left".
    "ar": "غَادِرْ هَذَا المَكَان",
}

HAUNTING = ("gain -9 pitch -150 chorus 0.7 0.9 45 0.4 0.3 2 -s pad 0 0.8 "
            "echo 0.8 0.8 210 0.35 420 0.16 reverb 65 reverse fade 0.6 reverse "
            "rate 22050 gain -n -5")


def main() -> None:
    """Writes the line for every language."""
    for language, line in LINES.items():
        speak = ["espeak-ng", "-v", language, "-s", "115", "-p", "22", "--stdout", line]
        speech = subprocess.run(speak, capture_output=True, check=True).stdout
        path = str(output(f"voice/{language}/Ghost.flac"))
        subprocess.run(["sox", "-R", "-V1", "-t", "wav", "-", path, *HAUNTING.split()],
                       input=speech, check=True)


if __name__ == "__main__":
    main()
