"""The links that follow from the repository's address."""

import pytest

from tools.repository import Repository


@pytest.fixture
def at(monkeypatch):
    def repository(address):
        monkeypatch.setenv("BOOK_REPOSITORY", address)
        return Repository.from_environment()

    return repository


@pytest.mark.parametrize("ending", ["", "/", ".git"])
def test_a_repository_on_github_has_both_buttons(at, ending):
    repository = at(f"https://github.com/School/bio.101{ending}")
    assert repository.site == "https://school.github.io/bio.101"
    assert repository.launchers("01.ipynb") == {
        "Colab": "https://colab.research.google.com/github/School/bio.101"
        "/blob/student-notebooks/01.ipynb",
        "Binder": "https://mybinder.org/v2/gh/School/bio.101/HEAD"
        "?urlpath=lab/tree/my-notebooks/01.ipynb",
    }


@pytest.mark.parametrize(
    ("address", "services"),
    [("", []), ("file:///srv/book", []), ("https://git.example.org/a/b", ["Binder"])],
)
def test_no_button_leads_to_a_service_that_cannot_reach_the_repository(at, address, services):
    assert list(at(address).launchers("01.ipynb")) == services


@pytest.mark.parametrize("address", ["a/b", "https://me:secret@github.com/a/b", 'https://a/"b'])
def test_an_address_that_is_unfit_to_publish_is_refused(at, address):
    with pytest.raises(ValueError, match="BOOK_REPOSITORY must look like"):
        at(address)
