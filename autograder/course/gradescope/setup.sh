#!/usr/bin/env bash
# Gradescope runs this once, to build the image. Its own harness needs the system's python3, so that is left
# alone. The grader gets the Python and the libraries with which this zip proved itself when it was built.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=${here%/source}
umask 022  # student code runs as another user, who must be able to read the libraries

install() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

version=$(cat "$root/source/python-version")
python=/usr/bin/python$version
# Ubuntu 22.04 packages only a release candidate of 3.11, so any Python that is not a release is passed over.
if "$python" -c 'import sys; sys.exit(sys.version_info.releaselevel != "final")' 2>/dev/null; then
    "$python" -c 'import ensurepip' 2>/dev/null || install "python$version-venv"
else
    python3 -m pip --version >/dev/null 2>&1 || install python3-pip
    python3 -m pip install --no-cache-dir --target "$root/uv" uv
    export UV_PYTHON_INSTALL_DIR=$root/python
    "$root/uv/bin/uv" python install --no-bin "$version"
    python=$("$root/uv/bin/uv" python find --managed-python "$version")
fi
"$python" -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null || install libseccomp2

"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --no-cache-dir \
    -r "$root/source/requirements.txt" -c "$root/source/constraints.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/pacman" "$root/source/autograder"
