import wave

import numpy as np
import pytest
import scipy
import soundfile

from sparselimits.readers import read_columns, read_samples
from sparselimits.readers.numbers import read_signals

VALUES = [0.5, -0.25, 0.0, 0.125, -1.0]
NOISE = np.random.default_rng(0).uniform(-0.3, 0.3, 30_000)
FORMATS = [
    ("a.wav", {}),
    ("a.wav", {"format": "RF64"}),
    ("a.wav", {"endian": "BIG"}),
    ("a.wav", {"subtype": "PCM_24"}),
    ("a.aiff", {}),
    ("a.aif", {"format": "AIFF", "subtype": "FLOAT"}),
    ("a.flac", {}),
    ("a.ogg", {}),
    ("a.ogg", {"subtype": "OPUS"}),
    ("a.mp3", {}),
]
TAG = b"TAG" + b"\xe9" * 125


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_sound_has_full_scale_at_one(tmp_path, size):
    stereo = np.column_stack([VALUES, VALUES[::-1]])
    levels = (stereo * 2 ** (8 * size - 1)).astype(int) + 128 * (size == 1)
    with wave.open(str(path := tmp_path / "a.wav"), "wb") as file:
        file.setparams((2, size, 8000, 0, "NONE", ""))
        file.writeframes(
            b"".join(int(v).to_bytes(size, "little", signed=size > 1) for v in levels.flat)
        )
    assert read_samples(path, 1).tolist() == VALUES
    assert read_columns(path, "all").tolist() == stereo.tolist()
    with pytest.raises(ValueError, match="set `column`"):
        read_samples(path)
    scipy.io.wavfile.write(path, 8000, np.float32(VALUES))
    assert read_samples(path).tolist() == VALUES


@pytest.mark.parametrize(
    ("riff", "data"), [(2**32 - 1, 2**32 - 1), (2**31 - 1, 2**31 - 37), (8, 0), (0, 0), (36, 0)]
)
def test_a_wav_whose_header_was_never_finished(tmp_path, riff, data):
    soundfile.write(path := tmp_path / "a.wav", VALUES, 8000)
    whole = bytearray(path.read_bytes())
    whole[4:8], whole[40:44] = riff.to_bytes(4, "little"), data.to_bytes(4, "little")
    path.write_bytes(whole)
    assert read_samples(path).tolist() == VALUES


@pytest.mark.parametrize("subtype", ["PCM_U8", "PCM_16", "PCM_24", "FLOAT"])
@pytest.mark.parametrize("silence", [0, 40_000])
def test_a_wav_whose_stated_length_fell_behind_is_refused(tmp_path, subtype, silence):
    tone = 0.5 * np.sin(np.arange(1.0, 301))
    soundfile.write(path := tmp_path / "a.wav", [*tone, *[0] * silence, *tone], 8000, subtype)
    whole = bytearray(path.read_bytes())
    at = whole.index(b"data") + 4
    stated = int.from_bytes(whole[at : at + 4], "little") * 300 // (600 + silence)
    whole[at : at + 4] = stated.to_bytes(4, "little")
    path.write_bytes(whole)
    with pytest.raises(ValueError, match="goes on past its stated end"):
        read_samples(path)


@pytest.mark.parametrize("subtype", ["PCM_U8", "PCM_16"])  # The first has an odd length.
@pytest.mark.parametrize(
    "after", [b"LIST\4\0\0\0INFO", b"_PMX\2\0\0\0ab", b"TAG" + b"\xe9" * 125, bytes(500)]
)
def test_what_follows_a_wavs_sound_is_passed_over(tmp_path, subtype, after):
    soundfile.write(path := tmp_path / "a.wav", VALUES, 8000, subtype)
    path.write_bytes(path.read_bytes() + after)
    assert read_samples(path).tolist() == VALUES


def test_a_wav_that_is_cut_short_or_holds_only_tags_is_refused(tmp_path):
    soundfile.write(path := tmp_path / "a.wav", VALUES, 8000, "FLOAT")
    path.write_bytes(path.read_bytes()[:-4])
    with pytest.raises(ValueError, match="cut short after 4 samples"):
        read_samples(path)
    soundfile.write(path, [], 8000)
    path.write_bytes(path.read_bytes() + b"LIST\4\0\0\0INFO")
    with pytest.raises(ValueError, match="is empty"):
        read_samples(path)


@pytest.mark.parametrize("name", ["a.FLAC", "a.aiff"])
def test_other_lossless_sound(tmp_path, name):
    soundfile.write(path := tmp_path / name, np.column_stack([VALUES[::-1], VALUES]), 8000)
    table = read_signals(path, 2)
    assert (table.values[:, 0].tolist(), table.names) == (VALUES, ["channel 2"])


def test_a_flac_stream_without_a_length_gets_a_next_step(tmp_path):
    soundfile.write(path := tmp_path / "a.flac", VALUES, 8000)
    whole = bytearray(path.read_bytes())
    whole[22:26] = bytes(4)  # the number of samples
    path.write_bytes(whole)
    with pytest.raises(ValueError, match=r"lacks its length.*save it again"):
        read_samples(path)


@pytest.mark.parametrize(("name", "options"), FORMATS)
def test_every_format_is_read_whole_or_refused(tmp_path, name, options):
    soundfile.write(path := tmp_path / name, NOISE, 16000, **options)
    whole = path.read_bytes()
    for after in (b"", TAG):
        path.write_bytes(whole + after)
        assert len(read_samples(path)) == len(NOISE)
    for kept in (len(whole) * 2 // 3, len(whole) - 400):
        path.write_bytes(whole[:kept])
        with pytest.raises(ValueError, match="cut short"):
            read_samples(path)
    path.write_bytes(whole + whole)
    with pytest.raises(ValueError, match="save it again"):
        read_samples(path)


def test_an_ogg_that_is_cut_between_pages_is_refused(tmp_path):
    soundfile.write(path := tmp_path / "a.ogg", NOISE, 16000)
    path.write_bytes(path.read_bytes().rpartition(b"OggS")[0])
    with pytest.raises(ValueError, match="cut short"):
        read_samples(path)


@pytest.mark.parametrize("after", [b"", TAG])
def test_an_mp3s_padding_is_no_sound(tmp_path, after):
    for length in range(1700, 2300, 20):  # The last frame holds more or less of it.
        soundfile.write(path := tmp_path / "a.mp3", NOISE[:length], 22050)
        path.write_bytes(path.read_bytes() + after)
        assert len(read_samples(path)) == length


@pytest.mark.parametrize("after", [b"", TAG])
@pytest.mark.parametrize("order", [1, -1])
def test_an_mp3_that_states_no_length_is_read_to_its_end(tmp_path, order, after):
    """Its first frame is much denser or sparser than the rest, so a guess would be far out."""
    signal = np.append(NOISE[:5000], np.zeros(80_000))[::order]
    soundfile.write(path := tmp_path / "a.mp3", signal, 44100, bitrate_mode="VARIABLE")
    whole = path.read_bytes()
    stream = whole[whole.index(b"\xff\xfb", 4) :]  # The first frame holds only the length.
    path.write_bytes(stream + after)
    assert 0 <= len(read_samples(path)) - len(signal) < 3 * 1152
    path.write_bytes(whole + stream)
    with pytest.raises(ValueError, match="goes on past its stated end"):
        read_samples(path)


def test_a_chunk_of_odd_length_does_not_hide_the_samples(tmp_path):
    soundfile.write(path := tmp_path / "a.wav", VALUES, 8000)
    whole = path.read_bytes().replace(b"data", b"JUNK\3\0\0\0abc\0data")
    path.write_bytes(whole)
    assert read_samples(path).tolist() == VALUES
    path.write_bytes(whole[:-2])
    with pytest.raises(ValueError, match="cut short"):
        read_samples(path)
