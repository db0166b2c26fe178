"""Running icone as a user does, in a process of its own."""

import json
import subprocess
import sys

ICONE = [sys.executable, "-m", "icone"]


def icone_command(*arguments, cwd=None):
    command = [*ICONE, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=240)


def icone_json(*arguments, cwd=None):
    def refuse(constant):
        raise AssertionError(f"{constant} is not strict JSON")

    done = icone_command(*arguments, "--json", cwd=cwd)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout, parse_constant=refuse)


def python_script(path, cwd=None):
    done = subprocess.run(
        [sys.executable, path], cwd=cwd, capture_output=True, text=True, timeout=400
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout
