"""Recordings in EDF, the format of EEG and sleep laboratories, and in BDF, its 24-bit form."""

import warnings
from pathlib import Path

import numpy as np

from sparselimits.readers.arrays import check_size
from sparselimits.readers.columns import Table, choose_columns
from sparselimits.readers.keys import SampleKeys

SUFFIXES = (".edf", ".bdf")


def edf_signals(path: Path, keys: SampleKeys) -> Table:
    """The channels that `keys.column` asks for, by label or number, in their physical units."""
    import edfio

    read = edfio.read_bdf if path.suffix.lower() == ".bdf" else edfio.read_edf
    # edfio only warns of a file that is cut short. A count of −1 records is no damage: it is what
    # a recorder writes until it knows the length.
    with warnings.catch_warnings(action="error", category=UserWarning):
        warnings.filterwarnings("ignore", ".* header indicates -1 data records")
        recording = read(path, header_encoding=keys.encoding or "latin-1")
    has_pauses = recording.reserved.endswith("+D") and not recording.is_continuous
    if has_pauses and not keys.skip_blank_lines:
        raise ValueError(
            "its recording has pauses, in which values are missing; set `skip_blank_lines: true` "
            "to join the pieces"
        )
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
