"""Measures the word starts that textfx gets from whisper.cpp: measure.py TEXTFX MODEL."""

import difflib
import re
import statistics
import subprocess
import sys
import tempfile
import wave
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import hf_hub_download
from piper import PiperVoice

TARGET_MILLISECONDS = 80
VOICES = [
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "en/en_US/john/medium/en_US-john-medium",
]
# Seconds of silence before each sentence, in turn.
PAUSES = [0.8, 0.1, 0.4, 1.5, 0.2]
SENTENCES = """
Welcome back, today we repair an old bicycle.
First, turn it over and spin both wheels slowly.
My front tyre loses air every single night.
Zorblex patches cost very little, and they really hold.
Push your thumb around its rim until something gives.
Cold water shows us where those tiny bubbles escape.
Mark that spot, dry everything, then roughen it gently.
Glue needs about three minutes before you press down.
Meanwhile we clean this greasy chain with warm soap.
Why does nobody check their brakes until winter?
Tighten each cable, but leave some play.
Finally pump both tyres and ride around your block.
Next week Marisol builds wooden shelves from scrap.
Thanks for watching, see you very soon.
""".strip().splitlines()


class Word(NamedTuple):
    """A word without its signs, and the second at which it starts."""

    text: str
    start: float


def bare(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def speak(voice_name: str, path: Path) -> list[Word]:
    """Writes the speech. Returns the words of the sentences whose sounds part as their words do."""
    hf_hub_download("rhasspy/piper-voices", f"{voice_name}.onnx.json")
    model = hf_hub_download("rhasspy/piper-voices", f"{voice_name}.onnx")
    voice = PiperVoice.load(model, include_alignments=True)
    rate = voice.config.sample_rate
    words: list[Word] = []
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        for number, sentence in enumerate(SENTENCES):
            sound.writeframes(bytes(2 * int(rate * PAUSES[number % len(PAUSES)])))
            (chunk,) = voice.synthesize(sentence, include_alignments=True)
            position = sound.tell()
            starts = []
            for alignment in chunk.phoneme_alignments:
                position += alignment.num_samples
                if alignment.phoneme in "^ ":
                    starts.append(position / rate)
            sound.writeframes(chunk.audio_int16_bytes)
            if len(starts) == len(sentence.split()):
                words += map(Word, map(bare, sentence.split()), starts)
    return words


def words_in(subtitles: Path) -> list[Word]:
    words = []
    for timing, text in re.findall(r"(\S+) --> \S+\n(.+?)(?:\n\n|\Z)", subtitles.read_text(), re.S):
        for stamp, word in re.findall(r"<([\d:.]+)>([^<]+)", f"<{timing}>{text}"):
            hours, minutes, seconds = map(float, stamp.split(":"))
            words.append(Word(bare(word), 3600 * hours + 60 * minutes + seconds))
    return words


def errors(spoken: list[Word], found: list[Word]) -> list[float]:
    """In milliseconds, for the words that were found."""
    texts = [[word.text for word in words] for words in (spoken, found)]
    blocks = difflib.SequenceMatcher(None, texts[0], texts[1], autojunk=False).get_matching_blocks()
    return [
        1000 * abs(spoken[block.a + step].start - found[block.b + step].start)
        for block in blocks
        for step in range(block.size)
    ]


def main(textfx: str, model: str) -> int:
    results: dict[str, list[float]] = {"as recognized": [], "with the script": []}
    total = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        script = folder / "script.txt"
        script.write_text("\n".join(SENTENCES))
        output = folder / "out.vtt"
        for number, voice in enumerate(VOICES):
            sound = folder / f"voice-{number}.wav"
            spoken = speak(voice, sound)
            total += len(spoken)
            command = [textfx, "captions", str(sound), "--model", model, "-o", str(output)]
            for label, flags in zip(results, [[], ["--script", str(script)]], strict=True):
                subprocess.run(command + flags, check=True)
                results[label] += errors(spoken, words_in(output))

    for label, found in results.items():
        median = statistics.median(found)
        worst = statistics.quantiles(found, n=20)[-1]
        print(f"{label}: {len(found)} of {total} words, median {median:.0f} ms, 95% {worst:.0f} ms")
    is_met = all(statistics.median(found) < TARGET_MILLISECONDS for found in results.values())
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2]))
