"""The address of the book's repository, from BOOK_REPOSITORY, and the addresses that follow."""

import os
import re
from dataclasses import dataclass
from urllib.parse import quote

# Colab opens only what a repository holds, so the workflow pushes the students' copies here.
COPIES_BRANCH = "student-notebooks"


@dataclass(frozen=True)
class Repository:
    """Where the book is kept. The address is empty if nobody has said."""

    address: str

    @classmethod
    def from_environment(cls) -> "Repository":
        address = os.environ.get("BOOK_REPOSITORY", "").strip().rstrip("/")
        if address and not re.fullmatch(r"(https|file)://[\w.:/~%+-]+", address):
            raise ValueError(
                "BOOK_REPOSITORY must look like https://github.com/OWNER/NAME, with no password."
            )
        return cls(address)

    @property
    def on_github(self) -> str:
        """OWNER/NAME, or nothing if the repository is elsewhere."""
        match = re.fullmatch(r"https://github\.com/([^/]+/[^/]+?)(?:\.git)?", self.address)
        return match[1] if match else ""

    @property
    def archive(self) -> str:
        """The repository as a zip file, for computers without git."""
        return f"https://github.com/{self.on_github}/archive/HEAD.zip" if self.on_github else ""

    @property
    def site(self) -> str:
        """Where the workflow publishes the book."""
        if not self.on_github:
            return ""
        owner, name = self.on_github.split("/")
        host = f"{owner.lower()}.github.io"
        return f"https://{host}" if name.lower() == host else f"https://{host}/{name}"

    def launchers(self, notebook: str) -> dict[str, str]:
        """Return the link that opens a notebook, for each service that can reach the repository."""
        links = {}
        if self.on_github:
            colab = f"https://colab.research.google.com/github/{self.on_github}"
            links["Colab"] = f"{colab}/blob/{COPIES_BRANCH}/{notebook}"
        if self.address.startswith("https://"):
            source = f"gh/{self.on_github}" if self.on_github else f"git/{quote(self.address, '')}"
            binder = f"https://mybinder.org/v2/{source}/HEAD"
            links["Binder"] = f"{binder}?urlpath=lab/tree/my-notebooks/{notebook}"
        return links
