"""python3 -m oddsmith: the program `oddsmith`, which then solves scripts with this interpreter."""

import os
import shutil
import sys
import sysconfig

from ._extension import native

_beside_build = os.path.dirname(os.path.dirname(native.__file__))
_in_prefix = os.path.join(os.path.dirname(native.__file__), *[os.pardir] * 4, "bin")
_program = shutil.which("oddsmith", path=os.pathsep.join(
    [_beside_build, _in_prefix, sysconfig.get_path("scripts"), os.environ.get("PATH", "")]))
if _program is None:
    sys.exit("oddsmith: the program `oddsmith` is not installed beside this package")
os.execve(_program, [_program, *sys.argv[1:]], {**os.environ, "ODDSMITH_PYTHON": sys.executable})
