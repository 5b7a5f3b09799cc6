"""Recordings in EDF, the format of EEG and sleep laboratories, and in BDF, its 24-bit form."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from sparselimits.readers.arrays import check_size
from sparselimits.readers.columns import Choice, Table, choose_columns, folded
from sparselimits.readers.keys import FileFormat

if TYPE_CHECKING:
    from edfio import BdfSignal, EdfSignal

SUFFIXES = (".edf", ".bdf")


def edf_signals(path: Path, column: Choice, keys: FileFormat) -> Table:
    """The channels that `column` asks for, by label or number, in their physical units."""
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
    chosen = choose_columns(column, candidates, len(labels), [labels])
    scales = [_scale(channels[i]) for i in chosen]
    if len({folded(scale).replace("μ", "u") for scale in scales}) > 1:
        examples = {scale: labels[i] for scale, i in zip(scales, chosen, strict=True)}
        found = ", ".join(f"{label} {scale}" for scale, label in examples.items())
        raise ValueError(
            f"its channels differ in unit or rate ({found}); list channels that agree in `column`"
        )
    per_record = sum(channels[i].samples_per_data_record for i in chosen)
    check_size(per_record * recording.num_data_records)
    values = np.stack([channels[i].data for i in chosen]).T
    return Table(values, chosen, [labels[i] for i in chosen], noun="channel")


def _scale(channel: "EdfSignal | BdfSignal") -> str:
    """Describe a channel's unit and rate, and refuse one that edfio would leave uncalibrated."""
    try:
        if any(low == high for low, high in (channel.physical_range, channel.digital_range)):
            raise ValueError("its minimum is its maximum")
    except ValueError as error:
        raise ValueError(
            f"channel {channel.label} cannot be calibrated ({error}); mend its range in the "
            "header, where numbers need a decimal point"
        ) from None
    return f"in {channel.physical_dimension or 'no unit'} at {channel.sampling_frequency:.12g} Hz"
