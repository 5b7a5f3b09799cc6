"""Reading sound files, including WAV files whose recorder never wrote down their length."""

import io
import re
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
_TAGS = (b"ID3", b"TAG", b"APETAGEX")  # Some programs append these, although they are not chunks.
_MOST_PADDING = 2**16  # Some recorders fill their last block with up to this many zero bytes.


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
    say nothing of a file that is cut short, or of one whose recorder stopped updating the length.
    Both are refused here. If the length was never written and is 0, the file is copied with its
    length marked as unknown. Any other file is returned as it is.
    """
    length, start = _seek_samples(file), file.tell()
    present = file.seek(0, io.SEEK_END) - start
    unknown_above = max(present, _LONGEST_TRUE_LENGTH)
    if length is None or length > unknown_above or _ends_at(file, start + length, present - length):
        file.seek(0)
        return file
    if length:
        raise ValueError(
            f"it {'is cut short' if present < length else 'goes on past its stated end'}: its "
            f"header promises {length:,} bytes of sound, and {present:,} are there; copy it again "
            "or, to use what is there, save it again from a sound editor"
        )
    check_size(present // _WIDEST_SAMPLE)
    file.seek(0)
    header = file.read(start)
    return io.BytesIO(header[:-4] + _UNKNOWN_LENGTH + file.read())


def _ends_at(file: BinaryIO, place: int, left: int) -> bool:
    """Whether the `left` bytes from `place` on are no sound, but a chunk, a tag or some padding."""
    if left < 0:
        return False
    file.seek(place)
    rest = file.read(_MOST_PADDING + 1).removeprefix(b"\0")  # An odd length is padded by one byte.
    is_chunk = re.match(rb"[\w ]{4}", rest) and int.from_bytes(rest[4:8], "little") <= left
    return bool(is_chunk) or rest.startswith(_TAGS) or (left <= _MOST_PADDING and not any(rest))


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
