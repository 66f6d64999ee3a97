"""Download the labs' data, and print the folder that holds it: python -m tools.fetch."""

import sys

from helpers.datasets.downloads import URLS, DataUnavailable, locate


def main() -> None:
    try:
        folders = [locate(name) for name in URLS]
    except DataUnavailable as error:
        sys.exit(str(error))
    print(f"The labs' data is in {folders[0].parent}")


if __name__ == "__main__":
    main()
