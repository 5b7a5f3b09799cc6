"""Reading sound files whole.

soundfile returns the length that a file states or the sound that is there, whichever is less, and
does not say if they differ. So one check follows every format: all that the file states must have
come back, and no sound may be left after it.
"""

import io
import re
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Literal

from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.limits import MAX_SAMPLES
from sparselimits.readers.arrays import check_size

SUFFIXES = (".wav", ".flac", ".aif", ".aiff", ".ogg", ".mp3")

_SAVE_AGAIN = "to use what is there, save it again from a sound editor"
# What starts a compressed recording, so that a second match shows two that were joined. An MP3 from
# a stream has no such header, and so states no length.
_HEADERS = {
    "OGG": rb"OggS\0\x02",
    "FLAC": rb"fLaC[\0\x80]\0\0\x22",
    "MP3": rb"(?s)\xff[\xe0-\xff].{2,4}\0{7,32}(?:Xing|Info)\0\0\0",
}
# A recorder that does not yet know the length writes 0, or a number of bytes above this one.
_LONGEST_TRUE_LENGTH = 10**9
_UNKNOWN_FRAMES = 2**63 - 1  # what soundfile gives for a FLAC file that was written as a stream
_WIDEST_SAMPLE = 8  # bytes
_MP3_SAMPLES_PER_BYTE = 24  # at most, which is at 8 kbit/s and 24 kHz
_MP3_FRAME = 1441  # bytes, at most
_TAG = rb"ID3|TAG|APETAGEX|LYRICSBEGIN"  # the starts of notes such as a title, which are no sound
_MOST_PADDING = 2**16  # Some recorders fill their last block with up to this many zero bytes.


def read_sound(path: Path) -> Floats:
    """Read a sound file into an array of shape (samples, channels), with full scale at 1."""
    import soundfile  # It loads a C library, which other formats should not wait for.

    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
        try:
            samples, stated, end = _decode(path, data)
        except soundfile.LibsndfileError as error:
            problem = f"it is cut short, damaged or not sound ({error.error_string.rstrip('.')})"
            raise ValueError(f"{problem}; {_SAVE_AGAIN}") from error
        if len(samples) < stated or end > len(data):
            problem = f"it is cut short after {len(samples):,} samples; copy it again or"
            raise ValueError(f"{problem}, {_SAVE_AGAIN}")
        if _has_sound_after(data, end):
            problem = f"it goes on past its stated end, by {len(data) - end:,} bytes"
            raise ValueError(f"{problem}; {_SAVE_AGAIN}")
    return samples


def _decode(path: Path, data: mmap) -> tuple[Floats, int, int]:
    """Return the samples, how many the file states (or 0), and the byte at which they end."""
    import soundfile

    about = soundfile.info(path)
    headers = len(re.findall(_HEADERS[about.format], data)) if about.format in _HEADERS else 0
    if headers > 1:
        raise ValueError(f"it joins {headers} recordings; {_SAVE_AGAIN}")
    if about.frames == _UNKNOWN_FRAMES:
        raise ValueError(f"its header lacks its length; {_SAVE_AGAIN}")
    end = _end_of_pages(data) if about.format == "OGG" else _end_of_chunk(data)
    file: io.FileIO | io.BytesIO
    if about.format == "MP3" and not headers:
        file, stated = _Stream(path), 0
    elif end and data[end - 8 : end] == b"data\0\0\0\0" and _has_sound_after(data, end):
        # soundfile believes a length of 0, so it gets a copy that marks the length as unknown.
        check_size(len(data) // _WIDEST_SAMPLE)
        file, stated, end = io.BytesIO(data[: end - 4] + 4 * b"\xff" + data[end:]), 0, None
    else:
        check_size(about.frames * about.channels)
        file, stated = io.FileIO(path), about.frames
    with file, soundfile.SoundFile(file) as sound:
        most = min(_MP3_SAMPLES_PER_BYTE * len(data), MAX_SAMPLES // about.channels + 1)
        samples = sound.read(stated or most, always_2d=True)
        check_size(samples.size)
        end = end or file.tell()
    # An MP3's last frame is left unread if it holds only the encoder's padding.
    after = re.search(_TAG + rb"|\Z", data[end : end + _MP3_FRAME + 12])
    if about.format == "MP3" and after and after.start() <= _MP3_FRAME:
        end += after.start()
    return samples, stated, end


class _Stream(io.FileIO):
    """An MP3 file that overstates its size.

    If an MP3 states no length, soundfile guesses one from the size and the first frame's bit rate,
    and stops there. Bit rates differ by at most 20 times, so now it decodes to the real end.
    """

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        place = super().seek(offset, whence)
        return super().seek(21 * place) if (offset, whence) == (0, io.SEEK_END) else place


def _end_of_chunk(data: mmap) -> int | None:
    """Where a WAV or AIFF file says that its samples end, or None if it does not say.

    After its first 12 bytes, such a file is a series of chunks. Each has a name of four letters, a
    length, and its contents, padded to an even length. RF64 gives the samples' length further up.
    """
    if data[:4] not in (b"RIFF", b"RIFX", b"RF64", b"FORM"):
        return None
    if data[:4] == b"RF64":
        return data.find(b"data", 48) + 8 + int.from_bytes(data[28:36], "little")
    start = 20
    while start <= len(data):
        length = int.from_bytes(data[start - 4 : start], _byte_order(data))
        if (name := data[start - 8 : start - 4]) in (b"data", b"SSND"):
            is_unknown = length > max(len(data), _LONGEST_TRUE_LENGTH)
            return None if is_unknown or (name, length) == (b"SSND", 0) else start + length
        start += length + length % 2 + 8
    return None


def _byte_order(data: mmap) -> Literal["big", "little"]:
    return "big" if data[:4] in (b"RIFX", b"FORM") else "little"


def _end_of_pages(data: mmap) -> int:
    """Where an Ogg file's last page ends, or a place beyond the file if more pages were to come.

    A page has a header of 27 bytes, the lengths of its segments, and the segments.
    """
    start = data.rfind(b"OggS\0")
    header = data[start : start + 27]
    if len(header) < 27 or not header[5] & 4:  # This bit marks the last page.
        return len(data) + 1
    return start + 27 + header[26] + sum(data[start + 27 : start + 27 + header[26]])


def _has_sound_after(data: mmap, end: int) -> bool:
    """Whether anything but a chunk, a tag or some padding follows."""
    left = len(data) - end
    rest = data[end : end + _MOST_PADDING].removeprefix(b"\0")  # An odd length is padded.
    is_chunk = re.match(rb"[\w ]{4}", rest) and int.from_bytes(rest[4:8], _byte_order(data)) <= left
    return not (is_chunk or re.match(_TAG, rest) or (left <= _MOST_PADDING and not any(rest)))
