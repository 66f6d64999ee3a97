"""Find a data set on this computer, or download it once, checking every file's hash."""

import os
import tempfile
import warnings
import zipfile
import zlib
from pathlib import Path

from tqdm import TqdmWarning, tqdm

from helpers.datasets.shipped import DATA

# In a notebook, importing pooch complains about widgets that its progress bar can do without.
with warnings.catch_warnings(action="ignore", category=TqdmWarning):
    import pooch

_ZHENG = (
    "https://github.com/zxaoyou/segmentation_WBC/archive/"
    "fa9c01622f52bccb9aeb8a6f2628f564e377767d.zip"
)
# An archive, a single file, or (ending in a slash) a folder whose files are fetched one by one.
URLS = {
    "bccd": "https://github.com/Shenggan/BCCD_Dataset/archive/"
    "d272fb14cdff6e473fafeeeba32aba5f560e9e43.zip",
    "bcisc": "https://raw.githubusercontent.com/fpklipic/BCISC/"
    "10cd08c052856fe10f6507248f4ca9e76df58aec/",
    "cellavision": _ZHENG,
    "jiangxi": _ZHENG,
    "mammography": "https://raw.githubusercontent.com/jbrownlee/Datasets/"
    "d20fcb6402ae34e653d4513b00f39257bb37ed7f/mammography.csv",
    "mice": "https://raw.githubusercontent.com/soluslab/CStrees/"
    "7b54326efa4d44d3766e8eab5eedac7d54ebfa8a/Data_Cortex_Nuclear.csv",
}
FOLDERS = {"jiangxi": "cellavision"}  # two data sets of one repository share its folder
TIMEOUT_SECONDS = 10


class DataUnavailable(OSError):
    """A data set is not on this computer and could not be downloaded."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message alone."""
        return [str(self)]


def cache_folder() -> Path:
    """Return the folder that keeps this user's downloads."""
    return Path(pooch.os_cache("judging-classifiers"))


def checksums(name: str) -> dict[str, str]:
    """Return the SHA-256 of each of a data set's files, by its path in the upstream repository."""
    lines = (DATA / f"{name}.sha256").read_text(encoding="utf-8").splitlines()
    return {path: digest for digest, path in (line.split("  ", 1) for line in lines)}


def locate(name: str, *, download: bool = True) -> Path:
    """Return the folder that holds a whole and unaltered copy of a data set."""
    local = os.environ.get("HELPERS_DATA")
    folder = (Path(local).expanduser() if local else cache_folder()) / FOLDERS.get(name, name)
    files = checksums(name)
    faults = _faults(folder, files)
    if not faults:
        return folder
    cause = f"{faults[0]} is missing or altered"
    if local:
        cause += ", and nothing is downloaded while HELPERS_DATA is set"
    elif download:
        for _ in range(2):
            try:
                _download(URLS[name], folder, files)
                return folder
            except (OSError, zipfile.BadZipFile, zlib.error) as error:
                reason = error if type(error) is OSError else type(error).__name__
                cause = f"the download failed ({reason})"
    source = URLS[name]
    if source.endswith("/"):
        source = f"the files that {DATA / name}.sha256 lists from {source}"
    raise DataUnavailable(
        f"The {name} data is not available: {cause}. Get {source} on any computer (unzip it, "
        f"if it is a zip), and put its files in {folder} so that {folder / next(iter(files))} "
        "exists."
    )


def _faults(folder: Path, files: dict[str, str]) -> list[str]:
    return [
        path
        for path, digest in files.items()
        if not (folder / path).is_file() or pooch.file_hash(folder / path) != digest
    ]


def _download(url: str, folder: Path, files: dict[str, str]) -> None:
    """Download into a scratch folder, and move the files into place only if all are right."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        unpacked = Path(scratch)
        base, _, single = url.rpartition("/")
        for path in [single] if single else tqdm(files, unit="file"):
            received = unpacked / path
            received.parent.mkdir(parents=True, exist_ok=True)
            fetch = pooch.HTTPDownloader(progressbar=bool(single), timeout=TIMEOUT_SECONDS)
            fetch(f"{base}/{path}", received, None)
        if single.endswith(".zip"):
            # GitHub's archives hold one top folder. Their bytes vary; their members do not.
            with zipfile.ZipFile(received) as archive:
                names = archive.namelist()
                if not names:
                    raise OSError("the zip arrived empty")
                archive.extractall(unpacked, [n for n in names if n.partition("/")[2] in files])
            unpacked /= names[0].partition("/")[0]
        if faults := _faults(unpacked, files):
            raise OSError(f"{faults[0]} arrived damaged")
        for path in files:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (unpacked / path).replace(folder / path)
