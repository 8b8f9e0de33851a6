"""Build the site: static files that run Shadescan in a browser, from any HTTPS host."""

import argparse
import sys
from pathlib import Path

from phone.build import site_files, write_site
from phone.downloads import BuildError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m phone", description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("build/site"), help="default: %(default)s"
    )
    parser.add_argument(
        "--downloads",
        type=Path,
        default=Path("build/downloads"),
        help="where packages are kept; default: %(default)s",
    )
    arguments = parser.parse_args()
    try:
        write_site(site_files(arguments.downloads.resolve()), arguments.folder)
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    print(
        f"The site is in {arguments.folder}. To try it: python -m http.server -b 127.0.0.1 -d {arguments.folder}"
    )


if __name__ == "__main__":
    main()
