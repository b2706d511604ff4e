"""A real kube-apiserver with its etcd, both on the loopback address."""

import json
import os
import secrets
import shutil
import socket
import ssl
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, contextmanager, suppress

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

_START_SECONDS = 120


def binary(name):
    folders = [os.environ.get("KUBEBUILDER_ASSETS", ""), os.environ["PATH"]]
    found = shutil.which(name, path=os.pathsep.join(filter(None, folders)))
    assert found, f"{name} is in neither KUBEBUILDER_ASSETS nor PATH"
    return found


class Server:
    def __init__(self, folder, port):
        self.url = f"https://127.0.0.1:{port}"
        self.token = secrets.token_hex(16)
        self.certificate = folder / "certs/apiserver.crt"
        self.kubeconfig = folder / "kubeconfig"
        self._opener = None

    def request(self, method, path, body=None, content_type=None, accept=None):
        """The status and the body's bytes. A body that is not bytes is sent as JSON."""
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Content-Type": content_type or "application/json",
            "Accept": accept or "application/json",
        }
        self._opener = self._opener or urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(
                context=ssl.create_default_context(cafile=self.certificate)
            ),
        )
        request = urllib.request.Request(self.url + path, body, headers, method=method)
        try:
            with self._opener.open(request, timeout=60) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read()

    def install(self, *crds):
        """Creates CRDs, without any conversion webhook, and waits until they serve."""
        path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
        for crd in crds:
            spec = {k: v for k, v in crd["spec"].items() if k != "conversion"}
            status, body = self.request("POST", path, {**crd, "spec": spec})
            assert status in (201, 409), body
        for spec in (crd["spec"] for crd in crds):
            version = next(v["name"] for v in spec["versions"] if v["served"])
            self.wait_for(f"/apis/{spec['group']}/{version}/{spec['names']['plural']}")

    def wait_for(self, path):
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline:
            with suppress(OSError):
                if self.request("GET", path)[0] == 200:
                    return
            time.sleep(0.1)
        raise TimeoutError(
            f"{path} is not ready; see the logs in {self.kubeconfig.parent}"
        )


@contextmanager
def running_server(folder, *flags):
    """`flags` are more for kube-apiserver."""
    client, peer, port = _free_ports(3)
    server = Server(folder, port)
    _write_credentials(server, folder)
    etcd, peer_url = f"http://127.0.0.1:{client}", f"http://127.0.0.1:{peer}"
    commands = {
        "etcd": f"""
            --data-dir etcd --unsafe-no-fsync
            --listen-client-urls {etcd} --advertise-client-urls {etcd}
            --listen-peer-urls {peer_url} --initial-advertise-peer-urls {peer_url}
            --initial-cluster default={peer_url}
        """,
        "kube-apiserver": f"""
            --etcd-servers {etcd} --secure-port {port} --cert-dir certs
            --bind-address 127.0.0.1 --advertise-address 127.0.0.1
            --endpoint-reconciler-type none --service-cluster-ip-range 10.0.0.0/24
            --service-account-key-file sa.key --service-account-signing-key-file sa.key
            --service-account-issuer {server.url} --token-auth-file tokens.csv
            --authorization-mode AlwaysAllow --disable-admission-plugins ServiceAccount
            --runtime-config api/all=true {" ".join(flags)}
        """,
    }
    with ExitStack() as stack:
        for name, text in commands.items():
            log = stack.enter_context((folder / f"{name}.log").open("wb"))
            process = subprocess.Popen(
                [binary(name), *text.split()], cwd=folder, stdout=log, stderr=log
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
        server.wait_for("/readyz")
        server.wait_for("/api/v1/namespaces/default")
        yield server


def _free_ports(count):
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            for _ in range(count)
        ]
        return [listener.getsockname()[1] for listener in sockets]


def _write_credentials(server, folder):
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.TraditionalOpenSSL,
        serialization.NoEncryption(),
    )
    (folder / "sa.key").write_bytes(pem)
    (folder / "tokens.csv").write_text(f"{server.token},admin,1,system:masters\n")
    cluster = {"server": server.url, "certificate-authority": str(server.certificate)}
    context = {"cluster": "test", "user": "test", "namespace": "default"}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "test",
        "clusters": [{"name": "test", "cluster": cluster}],
        "users": [{"name": "test", "user": {"token": server.token}}],
        "contexts": [{"name": "test", "context": context}],
    }
    server.kubeconfig.write_text(json.dumps(config))
