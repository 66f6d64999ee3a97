"""Open JupyterLab on the student's own copies of the notebooks. Other options go to JupyterLab."""

import argparse
import sys
from pathlib import Path

from jupyterlab.labapp import LabApp

from tools.notebooks import ROOT
from tools.updates import update_copies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--folder", type=Path, default=ROOT / "my-notebooks")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    options, for_jupyter = parser.parse_known_args()
    folder = options.folder.resolve()

    before = set(folder.glob("*.ipynb"))
    try:
        for news in update_copies(folder):
            print(news, flush=True)
    except OSError as error:
        sys.exit(f"Your notebooks are safe, but could not all be brought up to date: {error}")
    print(f"Your notebooks are in {folder}", flush=True)

    # Open the first notebook that is new to the student, or else where they left off.
    arrivals = sorted(set(folder.glob("*.ipynb")) - before)
    start = f"/lab/tree/{arrivals[0].name}" if arrivals else "/lab"
    if not options.copy_only:
        print("Keep this window open while you work. To finish: File > Shut Down.", flush=True)
        LabApp.launch_instance(
            [
                f"--ServerApp.root_dir={folder}",
                f"--LabApp.default_url={start}",
                "--Application.log_level=ERROR",  # or the log would bury the news above
                "--MappingKernelManager.transport_encryption=auto",
                *for_jupyter,
            ]
        )


if __name__ == "__main__":
    main()
