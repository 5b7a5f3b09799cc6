import wave

import h5py
import numpy as np
import pandas as pd
import pytest
import scipy

from sparselimits.readers import read_columns, read_matrix, read_samples
from sparselimits.readers.numbers import read_signals

VALUES = [0.5, -0.25, 0.0, 0.125, -1.0]
MATRIX = np.random.default_rng(0).normal(size=(3, 5))


def test_npy(tmp_path):
    path = tmp_path / "a.npy"
    np.save(path, np.asfortranarray(MATRIX.astype(">f8")))
    assert (read_matrix(path) == MATRIX).all()
    assert (read_matrix(path, row_labels=True) == MATRIX[:, 1:]).all()
    assert (read_samples(path, 2) == MATRIX[:, 1]).all()
    assert (read_columns(path, "all") == MATRIX).all()
    with pytest.raises(ValueError, match="5 columns of numbers; set `column`"):
        read_samples(path)
    np.save(path, MATRIX.reshape(3, 5, 1) * [1, 2])
    assert read_samples(path, "all").tolist() == (MATRIX[..., None] * [1, 2]).ravel().tolist()
    np.save(path, pd.DataFrame({"t": range(5), "v": VALUES}).to_records(index=False))
    assert read_samples(path, "v").tolist() == VALUES


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array([{}, {}]), "pickles are never loaded"),
        (np.array([[1, 2], [3, np.nan]]), "row 2, column 2: nan"),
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
    ("name", "save"),
    [
        ("a.npy", lambda path: np.save(path, MATRIX)),
        ("a.npz", lambda path: np.savez(path, D=MATRIX)),
        ("a.mat", lambda path: scipy.io.savemat(path, {"D": MATRIX})),
        ("b.mat", save_v73),
        ("a.wav", lambda path: scipy.io.wavfile.write(path, 8000, np.arange(999, dtype="i2"))),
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
