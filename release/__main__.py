"""`python -m release`: every download, in build/release, or else none of them."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

from hardware import ROOT
from pondside.errors import BadInput, PondsideError
from release import downloads

# The quickest to fail come first.
PARTS = {
    part.__name__: part
    for part in (downloads.images, downloads.wheel, downloads.site, downloads.boards)
}


def build(output: Path, without: Collection[str] = ()) -> None:
    if output.exists() and any(output.iterdir()) and not (output / downloads.CHECKSUMS).exists():
        raise BadInput(f"{output} holds files that are not a release. Choose another folder.")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        draft = Path(scratch, "release")
        draft.mkdir()
        for name, part in PARTS.items():
            if name not in without:
                print(f"Building the {name}", flush=True)
                part(draft)
        downloads.notices_and_checksums(draft)
        shutil.rmtree(output, ignore_errors=True)
        draft.rename(output)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m release")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "build" / "release")
    parser.add_argument("--without", action="append", choices=PARTS, default=[])
    flags = parser.parse_args()
    try:
        build(flags.output.resolve(), flags.without)
    except PondsideError as error:
        sys.exit(f"Error: {error}")
    print(f"The downloads are in {flags.output}")


if __name__ == "__main__":
    main()
