"""Reading sound files, including WAV files whose recorder never wrote down their length."""

import io
from pathlib import Path
from typing import BinaryIO

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.arrays import check_size

SUFFIXES = (".wav", ".flac", ".aif", ".aiff", ".ogg", ".mp3")

# A recorder that does not yet know the length writes 0, or a number of bytes above this one.
_LONGEST_TRUE_LENGTH = 10**9
_UNKNOWN_LENGTH = b"\xff\xff\xff\xff"
_UNKNOWN_FRAMES = 2**63 - 1  # soundfile gives this length for a FLAC file written as a stream.
_WIDEST_SAMPLE = 8  # bytes
_TAGS = (b"LIST", b"id3 ", b"ID3 ")  # These chunks may follow a recording that is truly empty.


def read_sound(path: Path) -> Floats:
    """Read a sound file into an array of shape (samples, channels), with full scale at 1."""
    import soundfile  # It loads a C library, which other formats should not wait for.

    try:
        with path.open("rb") as file, soundfile.SoundFile(_with_usable_length(file)) as sound:
            if sound.frames == _UNKNOWN_FRAMES:
                raise ValueError("its header lacks its length; save it again from a sound editor")
            check_size(sound.frames * sound.channels)
            return sound.read(sound.frames, always_2d=True)
    except soundfile.LibsndfileError as error:
        raise ValueError(f"it cannot be read as sound: {error.error_string}") from error


def _with_usable_length(file: BinaryIO) -> BinaryIO:
    """Check the length in a WAV file's header, and return a file that soundfile reads in full.

    soundfile reads the stated length or the bytes that are there, whichever is less. So it would
    say nothing of a file that is cut short, and such a file is refused here. It would also find no
    samples if the stated length is 0, so such a file is copied with its length marked as unknown.
    Any other file is returned as it is.
    """
    length = _seek_samples(file)
    start, is_followed_by_tags = file.tell(), file.read(4) in _TAGS
    present = file.seek(0, io.SEEK_END) - start
    file.seek(0)
    if length is not None and present < length < _LONGEST_TRUE_LENGTH:
        raise ValueError(
            f"it is cut short: its header promises {length:,} bytes of sound, and {present:,} are "
            "there; copy it again or, to use that part, save it again from a sound editor"
        )
    if length != 0 or is_followed_by_tags:
        return file
    check_size(present // _WIDEST_SAMPLE)
    header = file.read(start)
    return io.BytesIO(header[:-4] + _UNKNOWN_LENGTH + file.read())


def _seek_samples(file: BinaryIO) -> int | None:
    """Move to a WAV file's samples and return their stated length in bytes, or else None.

    After its first 12 bytes, a WAV file is a series of chunks. Each has a name of four letters, a
    length, and its contents, padded to an even length. The samples are the chunk named "data".
    """
    if not file.read(12).startswith(b"RIFF"):
        return None
    while len(header := file.read(8)) == 8:
        name, length = header[:4], int.from_bytes(header[4:], "little")
        if name == b"data":
            return length
        file.seek(length + length % 2, io.SEEK_CUR)
    return None
