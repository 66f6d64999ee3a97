"""Chapters 1 to 4 with their settings changed, and their experiments."""

import re

import pytest
from student import Student

from helpers import explorers

CHAPTER_1 = ["cell-2", "cell-4", "cell-8", "cell-11", "cell-23", "cell-25"]


def percentages(shown):
    return [float(n) for n in re.findall(r"([\d.]+)%", shown)]


def test_one_split_follows_its_size():
    student = Student("01", "cell-2", "cell-8")
    change = {"test_size = 30": "test_size = 0.5", "range(100)": "range(5)"}
    shown = student.run("cell-11", "cell-14", "cell-15", change=change)
    assert "over 5 random splits" in shown and student.names["tested"] == 75


def test_the_pictures_of_chapter_1_follow_k():
    student = Student("01", *CHAPTER_1)
    assert "With k = 7" in student.run("cell-6", change={"k, others = 3": "k, others = 7"})
    with pytest.raises(ValueError, match="from 1 to 100"):
        student.run("cell-6", change={"k, others = 3": "k, others = 0"})
    change = {"[1, 3, 9, 25, 75, 120]": "[25, 1]"}
    shown = student.run("fitting-scores", "fitting-curve", change=change)
    assert "The best k is 1 for training flowers, and 25 for new ones" in shown
    with pytest.raises(ValueError, match="n_neighbors = 200"):
        student.run("fitting-scores", change={"120": "200"})


def test_the_rounds_follow_the_classifier():
    student = Student("01", "cell-2", "cell-8", "cell-11", change={"rs=3": "rs=101"})
    (score,) = re.findall(r"\d+ of 150", student.run("cell-21", "cell-23"))
    assert score != "143 of 150" and score in explorers.rounds(student.names["predicted"]).view


def test_experiments_of_chapter_1():
    student = Student("01", *CHAPTER_1)
    petal, sepal = (student.experiment(features=[f"{part} width"]) for part in ["petal", "sepal"])
    assert percentages(petal)[1] > 90 and percentages(sepal)[1] < 60
    with pytest.raises(AssertionError, match="a list of these features"):
        student.experiment(features="petal width")
    training, held_out = percentages(student.experiment(k=1, scramble=True))
    assert training > 98 and held_out < 45
    seeds = [percentages(student.experiment(seed=seed))[1] for seed in range(3)]
    assert 0 < max(seeds) - min(seeds) < 4


def test_chapter_2_follows_k_and_the_dummy():
    student = Student("02", "cell-2", "cell-11", change={"n_neighbors=3": "n_neighbors=135"})
    shown = student.run("cell-4", "cell-6", "cell-8")
    assert "k-NN misnames 100 of 150 flowers" in shown and "50/150" in shown
    shown = student.run("cell-14", change={"most_frequent": "uniform"})
    assert "uniform" in shown and percentages(shown)[0] < 45


def test_experiments_of_chapter_2():
    student = Student("02", "cell-2")
    shown = student.experiment(virginicas=10, k=25)
    assert percentages(shown)[0] > 90 and shown.split()[-3:] == ["0", "10", "0"]
    assert "accuracy 33.3%, clown 33.3%" in student.experiment(k=120)
    with pytest.raises(ValueError, match="from 5 to 50"):
        student.experiment(virginicas=100)


def test_chapter_3_takes_another_test():
    mine = 'ConfusionMatrix([[45, 5], [10, 140]], labels=["infected", "clear"])'
    student = Student("03", "cell-2", "cell-4", change={"hypothetical.medical_test()": mine})
    shown = student.run("cell-6", "cell-14", "cell-17", "names")
    assert "Precision: 45 of 55" in shown and "Hypothetical tests of 200 people" in shown
    assert f"{140 / 145:.3f}  {90 / 105:.3f}" in shown  # NPV and F1


def test_experiments_of_chapter_3():
    student = Student("03", "cell-2")
    assert "precision: 0.503" in student.experiment(recall=1)  # 10,000 / 19,900
    assert "precision: 0.871" in student.experiment(specificity=0.999)  # 6,670 / 7,660
    assert "precision: 0.978" in student.experiment(prevalence=0.4)  # 266,800 / 272,800
    coin = student.experiment(recall=0.5, specificity=0.5)
    assert "NPV: 0.990" in coin and "MCC: 0.000" in coin
    assert "MCC: undefined" in student.experiment(prevalence=0)
    with pytest.raises(ValueError, match="as a fraction"):
        student.experiment(recall=90)


def test_chapter_4_follows_the_positive_class():
    student = Student("04", "cell-2")
    shown = student.run("cell-5", "cell-6", change={'"virginica"': '"versicolor"'})
    assert "Versicolor against the rest" in shown and "Recall: 47 of 50" in shown
    with pytest.raises(ValueError, match="not one of the classes"):
        student.run("cell-5", change={'"virginica"': '"rose"'})


def test_experiments_of_chapter_4():
    student = Student("04", "cell-2")
    before = percentages(student.run("try-it"))
    lost = percentages(student.run("try-it", change={"[2, 17, 2]": "[21, 0, 0]"}))
    assert before[0] - lost[0] > 25 and before[3] - lost[3] < 6  # macro and weighted recall
    more = percentages(student.run("try-it", change={"[232, 25, 34]": "[2320, 250, 340]"}))
    assert more[0] == before[0] and more[1] < before[1] - 20  # macro recall and precision
