"""The screening chapters' own cells, run on small files, and their experiments."""

import numpy as np
import pytest
import sklearn.ensemble
from student import Student, code_cells

from helpers import datasets


class Recorder:
    """Stands in for the boosted trees: records its rows, and scores by the first feature."""

    fitted = ()

    def __init__(self, **settings):
        self.scored = []
        Recorder.fitted += (self,)

    def fit(self, X, y):
        self.y, self.feature_names_in_ = y, X.columns
        return self

    def decision_function(self, X):
        self.scored.append(X.index)
        return X.iloc[:, 0].to_numpy()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, kdd = tmp_path_factory.mktemp("kdd"), datasets.simulate_kdd()
    np.savetxt(folder / "Features.txt", kdd.data[::12], "%.4f")
    np.savetxt(folder / "Info.txt", kdd.info[::12], "%d")
    return folder


@pytest.fixture
def sit(files, monkeypatch):
    monkeypatch.setattr(sklearn.ensemble, "HistGradientBoostingClassifier", Recorder)
    monkeypatch.setattr("threadpoolctl.threadpool_limits", lambda limit: None)
    monkeypatch.setattr(Recorder, "fitted", ())

    def run_all(number, change):
        student = Student(number)
        path = {"KDD_PATH = None": f"KDD_PATH = {str(files)!r}"}
        return student, student.run(*code_cells(number), change=path | change)

    return run_all


@pytest.mark.parametrize(
    ("number", "change", "copies"),
    [
        ("09", {"copies = 93": "copies = 7", "20_000, 100_000, ": ""}, [1, 1, 7, 7]),
        ("10", {"20_000, 100_000, ": ""}, [1, 93]),
    ],
)
def test_patients_stay_apart_and_only_training_rows_are_copied(sit, number, change, copies):
    student, shown = sit(number, change)
    assert "The prose describes the simulation" in shown and "simulated data" not in shown.lower()
    patient, honest = student.names["patient"], Recorder.fitted[: len(copies)]
    for model in honest:
        rows, test = model.y.index, model.scored[0]
        assert test.is_unique and test.equals(honest[0].scored[0])
        assert set(patient[rows]).isdisjoint(patient[test])
        assert len(rows.unique()) + len(test) == len(patient)
        assert rows[~model.y].is_unique
    assert sorted(n for x in honest for n in set(x.y[x.y].index.value_counts())) == copies
    assert "ID falls" not in shown  # these models ignore the ID, and the title must follow


def column(table, name):
    place = table.rows[0].index(name)
    return {row[0]: float(row[place].rstrip("%").replace(",", "")) for row in table.rows[1:]}


def test_fewer_alarms_find_fewer_and_fewer_patients_widen_the_interval(sit):
    experiment = sit("09", {})[0].names["experiment"]
    full, strict, small = experiment(), experiment(alarms=0.02), experiment(patients=150)
    assert column(strict, "found")["plain"] < column(full, "found")["plain"]
    wide, narrow = (column(x, "high")["ID"] - column(x, "low")["ID"] for x in (small, full))
    assert wide > narrow and "150 patients" in small.caption
    with pytest.raises(ValueError, match="at least one patient"):
        experiment(patients=0)


@pytest.mark.filterwarnings("error")
def test_choosing_genes_first_finds_a_signature_in_noise():
    student = Student("10")
    exec("import numpy as np\nfrom helpers import tables", student.names)
    student.run("genes", "try-it")

    def wrong_and_right(**settings):
        _, *scores = column(student.names["experiment"](**settings), "accuracy").values()
        return scores

    assert wrong_and_right(genes=50)[0] < wrong_and_right(genes=20_000)[0]
    wrong, right = wrong_and_right(samples=600)
    assert right + 5 < wrong < wrong_and_right()[0]
    assert min(wrong_and_right(effect=1.5)) > 85
    for settings in [{"genes": 5}, {"samples": 6}]:
        with pytest.raises(ValueError, match=r"Keep from 1 to 5 genes|at least 10 samples"):
            wrong_and_right(**settings)


def test_the_lab_follows_its_settings_and_prices_the_remedies(monkeypatch):
    monkeypatch.setattr("threadpoolctl.threadpool_limits", lambda limit: None)
    try:
        student = Student("15", "cell-2", "cell-5", change={"range(5)": "range(2)"})
    except datasets.DataUnavailable:
        pytest.skip("the mammography table is not here")
    shown = student.run("cell-7", "try-it", change={"threshold = 0.5": "threshold = 0.8"})
    assert "Threshold 0.8, mean of 2 shuffles" in shown
    experiment = student.names["experiment"]
    with pytest.raises(AssertionError, match="from 0 to 1"):
        experiment(threshold=50)
    for miss in [1, 9, 200]:
        cost = column(experiment(miss=miss), "cost")
        assert min(cost, key=cost.get) == "nothing"
    cost = column(experiment(miss=42, threshold=0.5), "cost")
    assert max(cost, key=cost.get) == "nothing"
