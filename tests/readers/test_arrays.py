import gzip

import edfio
import h5py
import numpy as np
import pandas as pd
import pytest
import scipy
import soundfile

from sparselimits.readers import read_columns, read_matrix, read_samples
from sparselimits.readers.numbers import array_matrix, array_signals, read_signals

VALUES = [0.5, -0.25, 0.0, 0.125, -1.0]
MATRIX = np.random.default_rng(0).normal(size=(3, 5))


def test_npy(tmp_path):
    path = tmp_path / "a.npy"
    np.save(path, np.asfortranarray(MATRIX.astype(">f8")))
    assert (read_matrix(path) == MATRIX).all()
    assert (read_matrix(path, row_labels=True) == MATRIX[:, 1:]).all()
    assert (read_samples(path, 2, transpose=False) == MATRIX[:, 1]).all()
    assert (read_columns(path, "all", transpose=False) == MATRIX).all()
    with pytest.raises(ValueError, match="5 columns of numbers; set `column`"):
        read_samples(path, transpose=False)
    np.save(path, stack := MATRIX.T[..., None] * [1, 2])
    assert read_samples(path, "all").tolist() == stack.ravel().tolist()
    np.save(path, pd.DataFrame({"t": range(5), "v": VALUES}).to_records(index=False))
    assert read_samples(path, "v").tolist() == VALUES


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array([{}, {}]), "pickles are never loaded"),
        (np.array([[1, 2], [3, np.nan]]), "value 2 of column 2: nan"),
        (np.array([[1, 2j]]), "is complex"),
        (np.array([["a"]]), "must hold numbers"),
        (np.zeros((0, 3)), "must hold numbers"),
        (np.zeros(3), "a matrix is needed"),
    ],
)
def test_arrays_that_are_no_matrix(tmp_path, array, message):
    np.save(tmp_path / "a.npy", array)
    with pytest.raises(ValueError, match=message):
        read_matrix(tmp_path / "a.npy")


def test_npz(tmp_path):
    path = tmp_path / "a.npz"
    np.savez_compressed(path, x=VALUES, rate=8000, note="text")
    assert read_samples(path).tolist() == VALUES
    np.savez(path, x=VALUES, D=MATRIX)
    assert (read_matrix(path, variable="D") == MATRIX).all()
    with pytest.raises(ValueError, match=r"`variable` to one of .*: x, D"):
        read_samples(path)
    np.savez(path, x=VALUES, objects=np.array([{}, {}]))
    assert read_samples(path, "x").tolist() == VALUES
    with pytest.raises(ValueError, match="Object arrays cannot be loaded"):
        read_samples(path, variable="objects")
    scipy.sparse.save_npz(path, scipy.sparse.csr_array(MATRIX))
    assert (read_matrix(path) == MATRIX).all()


def save_v7(path):
    cell = np.empty(2, dtype=object)
    cell[:] = MATRIX, np.array(VALUES)
    trials = np.array([(MATRIX,), (VALUES,)], dtype=[("y", object)])
    rig = {"name": "bench", "rate": 8000, "probe": {"signal": VALUES}}
    variables = {"D": MATRIX, "S": scipy.sparse.csc_array(MATRIX), "z": MATRIX * 1j}
    scipy.io.savemat(path, variables | {"rig": rig, "c": cell, "trials": trials}, appendmat=False)


def save_v73(path):
    """The same variables, laid out as MATLAB does: transposed, and behind a header."""

    def put(name, value, kind="double"):
        file[name] = np.atleast_2d(value).T
        file[name].attrs["MATLAB_class"] = np.bytes_(kind)
        return file[name].ref

    with h5py.File(path, "w", userblock_size=512) as file:
        put("D", MATRIX)
        put("z", np.rec.fromarrays([0 * MATRIX, MATRIX], names="real,imag"))
        put("rig/name", np.frombuffer("bench".encode("utf-16-le"), np.uint16), "char")
        put("rig/rate", 8000.0)
        put("rig/probe/signal", VALUES)
        references = np.array([put("#refs#/a", MATRIX), put("#refs#/b", VALUES)], h5py.ref_dtype)
        put("c", references, "cell")
        file["trials/y"] = references[:, None]
        sparse = scipy.sparse.csc_array(MATRIX)
        file["S/data"], file["S/ir"], file["S/jc"] = sparse.data, sparse.indices, sparse.indptr
        file["S"].attrs["MATLAB_sparse"] = 3
    with path.open("r+b") as header:
        header.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")


@pytest.mark.parametrize("save", [save_v7, save_v73])
def test_matlab(tmp_path, save):
    save(path := tmp_path / "a.MAT")
    for name in ("D", "S", "c{1}", "trials(1).y"):
        assert read_matrix(path, variable=name).tolist() == MATRIX.tolist()
    for name in ("rig.probe.signal", "rig", "c{2}", "trials(2).y"):
        assert read_samples(path, variable=name).tolist() == VALUES
    assert read_signals(path, "rig").part == "variable rig.probe.signal"
    for name in (None, "absent", "rig.name"):
        with pytest.raises(ValueError, match=r"set `variable` to .*rig\.probe\.signal"):
            read_samples(path, variable=name)
    with pytest.raises(ValueError, match="is complex"):
        read_matrix(path, variable="z")


def save_edf(path, **channels):
    """One record of one second, in which a value of 1 is stored as 8."""
    ranges = {"physical_range": (-4, 4), "digital_range": (-32, 32)}
    signals = [edfio.EdfSignal(np.array(v), len(v), label=k, **ranges) for k, v in channels.items()]
    edfio.Edf(signals, annotations=[edfio.EdfAnnotation(0, None, "start")]).write(path)


def test_edf_channels_are_chosen_by_label_and_must_share_a_rate(tmp_path):
    save_edf(path := tmp_path / "a.edf", Fz=VALUES, Cz=VALUES[::-1], Pulse=[1.0])
    assert read_samples(path, "fz").tolist() == VALUES
    assert read_columns(path, [2, "Fz"]).T.tolist() == [VALUES[::-1], VALUES]
    with pytest.raises(ValueError, match="`column` to one of 'Fz', 'Cz', 'Pulse', a number"):
        read_samples(path)
    with pytest.raises(ValueError, match=r"Cz .* 5 Hz, Pulse .* 1 Hz.*`column`"):
        read_samples(path, "all")
    whole = bytearray(path.read_bytes())
    whole[236:244] = b"-1      "  # A recorder leaves this as the number of records.
    path.write_bytes(whole)
    assert read_samples(path, "Fz").tolist() == VALUES


def test_edf_channels_must_share_a_unit(tmp_path):
    units = {"Fz": "uV", "Cz": "mV", "Status": "Boolean"}
    signals = [
        edfio.EdfSignal(np.array(VALUES), 5, label=label, physical_dimension=unit)
        for label, unit in units.items()
    ]
    edfio.Edf(signals).write(path := tmp_path / "a.edf")
    for column in ("all", ["Fz", "Cz"]):
        with pytest.raises(ValueError, match=r"Fz in uV.*Cz in mV"):
            read_columns(path, column)
    path.write_bytes(path.read_bytes().replace(b"mV", "µV".encode("latin-1")))
    assert read_columns(path, ["Fz", "Cz"]).shape == (5, 2)


@pytest.mark.parametrize(
    ("good", "bad"),
    [(b"4   ", b"4,0 "), (b"-4  ", b"4   "), (b"-32 ", b"32  "), (b"-4  ", b"    ")],
)
def test_an_edf_channel_is_never_left_uncalibrated(tmp_path, good, bad):
    save_edf(path := tmp_path / "a.edf", Fz=VALUES)
    whole = path.read_bytes()
    path.write_bytes(whole[:256] + whole[256:].replace(b" " + good, b" " + bad, 1))
    with pytest.raises(ValueError, match="channel Fz cannot be calibrated"):
        read_samples(path)


def test_the_pieces_of_an_interrupted_edf_are_joined_only_on_request(tmp_path):
    signal = edfio.EdfSignal(np.array(VALUES), 1, physical_range=(-4, 4), digital_range=(-32, 32))
    whole = edfio.Edf([signal], annotations=[]).to_bytes().replace(b"EDF+C", b"EDF+D")
    (path := tmp_path / "a.edf").write_bytes(whole)
    assert read_samples(path).tolist() == VALUES
    path.write_bytes(whole.replace(b"+4\x14", b"+9\x14"))  # The last record starts 5 s late.
    with pytest.raises(ValueError, match=r"pauses.*`skip_blank_lines: true`"):
        read_samples(path)
    assert read_samples(path, skip_blank_lines=True).tolist() == VALUES


def test_matrix_market(tmp_path):
    symmetric = np.array([[2, 0, 1.5], [0, 0, -1], [1.5, -1, 4]])
    for matrix, stored in ((MATRIX, MATRIX), (symmetric, scipy.sparse.coo_array(symmetric))):
        scipy.io.mmwrite(path := tmp_path / "a.mtx", stored)
        assert (read_matrix(path) == matrix).all()
    (tmp_path / "a.mtx.gz").write_bytes(gzip.compress(path.read_bytes()))
    assert (read_matrix(tmp_path / "a.mtx.gz") == symmetric).all()
    with pytest.raises(ValueError, match=r"extension \.mtx"):
        read_matrix(path.rename(tmp_path / "a.txt"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("array real general\n2 1\n1\n0.15D+03", "line 4"),
        ("array real general\n% a note\n2 1\n1,5\n2", "line 4"),
        ("array real general\n2 1\n1 2\n3 4", "line 3"),
        ("array integer general\n2 1\n1\n1e3", "line 4"),
        ("coordinate real general\n2 2 1\n1 1 0.15+103", "line 3"),
        ("coordinate pattern general\n2 2 1\n1 1 2.5", "line 3"),
        ("array real symmetric\n2 2\n1\n2", "2 of its 3 entries"),
    ],
)
def test_no_part_of_a_matrix_market_file_is_dropped(saved, content, message):
    with pytest.raises(ValueError, match=message):
        read_matrix(saved(f"%%MatrixMarket matrix {content}\n", name="a.mtx"))


def test_hdf5(tmp_path):
    with h5py.File(path := tmp_path / "a.h5", "w") as file:
        file["run1/strain"], file["run1/rate"], file["run1/note"] = VALUES, 8000, "text"
        file["010"], file["10"] = VALUES, VALUES[::-1]
        file["log"] = np.rec.fromarrays([range(5), VALUES, [b"a"] * 5], names="t,v,note")
        file["latest"] = h5py.SoftLink("/run1/strain")
        file["nothing"] = h5py.Empty("f")
        file.create_dataset("rig/atoms", data=MATRIX, chunks=(2, 2), compression="gzip")
        file.create_dataset("huge", (10**6, 10**6), "f", chunks=True)
        file.create_dataset("unfinished", (100,), "f", chunks=(10,))[:30] = 1
        layout = h5py.VirtualLayout((5,), "f")
        layout[:] = h5py.VirtualSource("other.h5", "x", (5,))
        file.create_virtual_dataset("elsewhere", layout)
    for name in ("run1/strain", "/run1/strain", "run1", "010", "log.v", "latest"):
        assert read_samples(path, variable=name).tolist() == VALUES
    assert read_samples(path, "010").tolist() == VALUES
    assert read_samples(path, variable=10).tolist() == VALUES[::-1]
    assert (read_matrix(path, variable="rig") == MATRIX).all()
    for name, message in (
        (None, "set `variable` to .*run1/strain"),
        ("run1/note", "set `variable` to"),
        ("huge", "the limit"),
        ("unfinished", "never written"),
        ("elsewhere", "in other files"),
    ):
        with pytest.raises(ValueError, match=message):
            read_samples(path, variable=name)
    with pytest.raises(ValueError, match=r"none of the formats .* \.h5"):
        read_samples(path.rename(tmp_path / "a.nwb"))


def test_a_data_frame_may_have_nullable_columns():
    frame = pd.DataFrame({"a": VALUES, "b": [3, -1, 4, 1, 5]}).convert_dtypes()
    assert array_signals(frame, "all").values.T.tolist() == [VALUES, [3, -1, 4, 1, 5]]
    with pytest.raises(ValueError, match="must hold numbers"):
        array_matrix(frame.astype("string"))
    frame.loc[2, "b"] = pd.NA
    with pytest.raises(ValueError, match="value 3 of column 2: nan"):
        array_matrix(frame)


def test_octaves_text_gets_a_next_step_that_works(saved):
    path = saved("# Created by Octave\n# name: x\n# type: matrix\n 1.5 -2\n 0 4\n\n", name="a.mat")
    with pytest.raises(ValueError, match=r"`save -v7`, or give it the extension \.txt"):
        read_matrix(path)
    assert read_matrix(path.rename(path.with_suffix(".txt"))).tolist() == [[1.5, -2], [0, 4]]


def test_complex_values_get_a_next_step(tmp_path):
    np.save(tmp_path / "a.npy", MATRIX[0] + 1j)
    np.savetxt(tmp_path / "a.txt", MATRIX[0] + 1j)
    (tmp_path / "a.csv").write_text("1.5\n2\n0.5-3i\n")
    for name in ("a.npy", "a.txt", "a.csv"):
        with pytest.raises(ValueError, match=r"complex.*save the real part or the magnitude"):
            read_samples(tmp_path / name)


def test_a_list_of_names_chooses_variables(tmp_path):
    np.savez(path := tmp_path / "a.npz", t=np.arange(5), x=VALUES, y=VALUES[::-1], z=[1, 2])
    assert read_columns(path, ["y", "x"]).T.tolist() == [VALUES[::-1], VALUES]
    with pytest.raises(ValueError, match="differ in length"):
        read_columns(path, ["x", "z"])


def test_arrays_in_memory_follow_the_rules_of_files():
    assert array_signals(MATRIX, 2, transpose=True).values[:, 0].tolist() == MATRIX[1].tolist()
    assert (array_matrix(MATRIX.tolist(), atoms="rows") == MATRIX.T).all()
    for array, message in (
        (MATRIX, "`transpose"),
        (np.column_stack([np.sin(range(20)), range(20)]), "clock"),
        ([1, np.nan], "value 2 of column 1: nan"),
        (np.ma.masked_less(VALUES, 0), "masked"),
        (["a", "b"], "must hold numbers"),
    ):
        with pytest.raises(ValueError, match=message):
            array_signals(array, "all")


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.npy", lambda path: np.save(path, MATRIX)),
        ("a.npz", lambda path: np.savez(path, D=MATRIX)),
        ("a.mat", lambda path: scipy.io.savemat(path, {"D": MATRIX})),
        ("b.mat", save_v73),
        ("a.h5", save_v73),
        ("a.flac", lambda path: soundfile.write(path, np.tile(VALUES, 999), 8000)),
        ("a.edf", lambda path: save_edf(path, Fz=np.tile(VALUES, 99))),
        ("a.mtx", lambda path: scipy.io.mmwrite(path, scipy.sparse.coo_array(MATRIX))),
        ("a.xlsx", lambda path: pd.DataFrame(MATRIX).to_excel(path)),
    ],
)
def test_a_damaged_file_is_named(tmp_path, name, save):
    save(path := tmp_path / name)
    whole = path.read_bytes()
    for kept in (0, 7, 40, len(whole) // 2, len(whole) - 24):
        path.write_bytes(whole[:kept])
        with pytest.raises(ValueError, match=name):
            read_matrix(path)
