"""Two releases of a CRD that copies a built-in type, for packages that share a core."""

import subprocess
import sys
import textwrap

from tests.support.schemas import INTEGER, STRING, array, crd, obj

CORE_KINDS = ["--include=PodList"]
TOLERATION = obj(
    dict.fromkeys(("effect", "key", "operator", "value"), STRING)
    | {"tolerationSeconds": INTEGER | {"format": "int64"}}
)


def widget(release):
    """Its rule limits `size` to the release's number. The second adds `color`."""
    fields = {"size": INTEGER, "tolerations": array(TOLERATION)}
    rule = {"rule": f"self.size <= {release}", "message": f"above {release}"}
    fields |= {"color": STRING} if release > 1 else {}
    return crd(obj(fields, **{"x-kubernetes-validations": [rule]}))


def python(script, cwd=None, *, fails=False):
    """What a script prints. A dependent imports its core by name, so it runs apart."""
    command = [sys.executable, "-B", "-W", "error", "-c", textwrap.dedent(script)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert bool(done.returncode) == fails, done.stderr
    return done.stdout + done.stderr
