"""Runs an example's own README, in a copy of its folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.generating import REPO
from tests.support.server import binary


class Example:
    def __init__(self, name, folder, server):
        self.folder = shutil.copytree(REPO / "examples" / name, folder / name)
        readme = (self.folder / "README.md").read_text("utf-8")
        self.commands = re.search(r"```sh\n(.*?)```", readme, re.S)[1].splitlines()
        programs = Path(sys.executable).parent, Path(binary("kubectl")).parent
        ours = ("KUBETYPES_CACHE", "KUBETYPES_MIRROR")
        # With no other variable, no proxy or cluster but the test's can be reached.
        self.environment = {name: os.environ[name] for name in ours} | {
            "PATH": os.pathsep.join([*map(str, programs), os.defpath]),
            "PYTHONPATH": str(REPO / "codegen"),
            "HOME": str(folder),
            "KUBECONFIG": str(server.kubeconfig),
        }

    def start(self, command, output=subprocess.PIPE):
        return subprocess.Popen(
            [shutil.which("bash"), "-o", "pipefail", "-c", command],
            cwd=self.folder,
            env=self.environment,
            stdout=output,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, command, status=0):
        process = self.start(command)
        output, _ = process.communicate()
        assert process.returncode == status, output
        return output
