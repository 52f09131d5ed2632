"""assemble.py SOURCE ADDON STAMP DEPFILE LIBRARY...: copies the add-on into the build folder.

It is Python because Meson brings that to every platform, and cannot copy a folder by itself.
"""
import shutil
import sys
from pathlib import Path

source, addon, stamp, depfile, *libraries = map(Path, sys.argv[1:])
shutil.rmtree(addon, ignore_errors=True)
shutil.copytree(source, addon)
(addon / "bin").mkdir()
for library in libraries:
    shutil.copy(library, addon / "bin")

# A folder counts as an input, so that a new file in it is noticed.
names = [path.as_posix().replace(" ", "\\ ").replace("#", "\\#").replace("$", "$$")
         for path in [stamp, source, *source.rglob("*")]]
depfile.write_text(f"{names[0]}: {' '.join(names[1:])}\n", encoding="utf-8")
stamp.touch()
