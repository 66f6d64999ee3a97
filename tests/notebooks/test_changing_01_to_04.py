"""Chapters 1 to 4 with their settings changed, and their experiments."""

from student import Student


def test_more_neighbours_change_the_matrix():
    student = Student("02", "cell-2", change={"n_neighbors=3": "n_neighbors=135"})
    assert "Actual virginica: 50, 0, 0" in student.run("cell-6")
