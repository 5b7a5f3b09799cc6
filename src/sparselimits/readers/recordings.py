"""Recordings whose channels are the signals: sound, and EDF, the format of EEG and sleep labs."""

import warnings
from pathlib import Path

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.arrays import check_size
from sparselimits.readers.columns import Table, choose_columns
from sparselimits.readers.keys import SampleKeys

SOUND_SUFFIXES = (".wav", ".flac", ".aif", ".aiff", ".ogg", ".mp3")
EDF_SUFFIXES = (".edf", ".bdf")


def read_sound(path: Path) -> Floats:
    """The samples as samples × channels, with full scale at 1."""
    import soundfile  # It loads a C library, which other formats should not wait for.

    try:
        # Python opens the file, because its errors say more than the library's "System error".
        with path.open("rb") as file, soundfile.SoundFile(file.fileno(), closefd=False) as sound:
            check_size(sound.frames * sound.channels)
            samples = sound.read(sound.frames, always_2d=True)
    except soundfile.LibsndfileError as error:
        raise ValueError(f"it cannot be read as sound: {error.error_string}") from error
    if samples.size == 0:
        raise ValueError(
            "its header says that it has no samples; if the recording was interrupted, import it "
            "into a sound editor as raw data, and save it again"
        )
    return samples


def edf_signals(path: Path, keys: SampleKeys) -> Table:
    """The channels that `keys.column` asks for, by label or number, in their physical units."""
    import edfio

    read = edfio.read_bdf if path.suffix.lower() == ".bdf" else edfio.read_edf
    # edfio only warns of a file that is cut short. A count of −1 records is no damage: it is what
    # a recorder writes until it knows the length.
    with warnings.catch_warnings(action="error", category=UserWarning):
        warnings.filterwarnings("ignore", ".* header indicates -1 data records")
        recording = read(path, header_encoding=keys.encoding or "latin-1")
    channels = recording.signals
    labels = [channel.label for channel in channels]
    candidates = list(range(keys.row_labels or 0, len(labels)))
    chosen = choose_columns(keys.column, candidates, len(labels), [labels])
    if len({channels[i].sampling_frequency for i in chosen}) > 1:
        rates = ", ".join(f"{labels[i]} at {channels[i].sampling_frequency:g} Hz" for i in chosen)
        raise ValueError(
            f"its channels differ in rate ({rates}); list channels of one rate in `column`"
        )
    per_record = sum(channels[i].samples_per_data_record for i in chosen)
    check_size(per_record * recording.num_data_records)
    values = np.stack([channels[i].data for i in chosen]).T
    return Table(values, chosen, [labels[i] for i in chosen], noun="channel")
