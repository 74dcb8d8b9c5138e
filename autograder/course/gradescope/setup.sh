#!/usr/bin/env bash
# Gradescope runs this once, to build the image. Its own harness needs the system's python3, so that is left
# alone, and the grader gets a newer Python in a virtual environment.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=${here%/source}
umask 022  # student code runs as another user, who must be able to read the libraries

install() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

python=/usr/bin/python3.11
for candidate in /usr/bin/python3.1[2-9]; do
    if [ -x "$candidate" ]; then python=$candidate; fi
done
"$python" -c 'import ensurepip' 2>/dev/null || install "$(basename "$python")-venv"
"$python" -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null || install libseccomp2

"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --no-cache-dir -r "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/pacman" "$root/source/autograder"
