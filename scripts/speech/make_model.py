"""Writes one of OpenAI's Whisper models in whisper.cpp's format: make_model.py REPOSITORY FILE."""

import json
import struct
import sys
from pathlib import Path
from typing import Any, BinaryIO

import numpy
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

MAGIC = 0x67676D6C
HALF_PRECISION = 1
HEADER_KEYS = [
    "vocab_size",
    "max_source_positions",
    "d_model",
    "encoder_attention_heads",
    "encoder_layers",
    "max_target_positions",
    "d_model",
    "decoder_attention_heads",
    "decoder_layers",
    "num_mel_bins",
]
# Applied in order, they turn the names of Transformers into OpenAI's.
RENAMINGS = [
    ("model.", ""),
    (".layers.", ".blocks."),
    ("encoder.layer_norm", "encoder.ln_post"),
    ("decoder.layer_norm", "decoder.ln"),
    ("final_layer_norm", "mlp_ln"),
    ("_layer_norm", "_ln"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
]


def write_integers(file: BinaryIO, *numbers: int) -> None:
    file.write(struct.pack(f"<{len(numbers)}i", *numbers))


def write_vocabulary(file: BinaryIO, vocabulary: dict[str, int]) -> None:
    """In a token, a printable byte stands for itself, and the others count up from U+0100."""
    printable = [byte for byte in range(256) if chr(byte).isprintable() and byte != 32]
    others = [byte for byte in range(256) if byte not in printable]
    byte_of = {chr(byte): byte for byte in printable}
    byte_of |= {chr(256 + number): byte for number, byte in enumerate(others)}
    write_integers(file, len(vocabulary))
    for token in sorted(vocabulary, key=vocabulary.__getitem__):
        write_integers(file, len(token))
        file.write(bytes(byte_of[letter] for letter in token))


def write_tensor(file: BinaryIO, name: str, values: Any) -> None:
    for old, new in RENAMINGS:
        name = name.replace(old, new)
    is_half = values.ndim > 1 and "positional" not in name
    if ".conv" in name and values.ndim == 1:
        values = values[:, None]
    write_integers(file, values.ndim, len(name), int(is_half), *reversed(values.shape))
    file.write(name.encode())
    file.write(values.astype("<f2" if is_half else "<f4").tobytes())


def main(repository: str, target: Path) -> None:
    def read_json(name: str) -> Any:
        return json.loads(Path(hf_hub_download(repository, name)).read_text())

    config = read_json("config.json")
    filters = numpy.array(read_json("preprocessor_config.json")["mel_filters"], "<f4")
    unfinished = target.with_suffix(".part")
    with unfinished.open("wb") as file:
        write_integers(file, MAGIC, *(config[key] for key in HEADER_KEYS), HALF_PRECISION)
        write_integers(file, *filters.shape)
        file.write(filters.tobytes())
        write_vocabulary(file, read_json("vocab.json"))
        for name, values in load_file(hf_hub_download(repository, "model.safetensors")).items():
            write_tensor(file, name, values)
    unfinished.rename(target)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
