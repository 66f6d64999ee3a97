import pytest
import sklearn.ensemble  # noqa: F401 (loads OpenMP)
from threadpoolctl import threadpool_info, threadpool_limits

from helpers import side_by_side


def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "openmp"}


def test_each_job_has_one_thread_and_the_caller_keeps_its_own():
    with threadpool_limits(2, "openmp"):
        assert side_by_side(threads, {"a": ()}) == {"a": {1}}
        assert threads() == {2}


def test_results_keep_their_names_and_errors_arrive():
    assert list(side_by_side(pow, {"b": (2, 3), "a": (3, 2)}).items()) == [("b", 8), ("a", 9)]
    with pytest.raises(ZeroDivisionError):
        side_by_side(divmod, {"a": (1, 0)})
