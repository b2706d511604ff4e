"""Mistakes in Gateway API's kinds that only their CEL rules catch."""

import yaml

_SPECS = """
Gateway:
- listeners: [{name: a, port: 80, protocol: HTTP}, {name: b, port: 80, protocol: HTTP}]
- listeners: [{name: a, port: 80, protocol: TCP, hostname: example.com}]
- listeners: [{name: a, port: 80, protocol: UDP, hostname: example.com}]
- listeners: [{name: a, port: 80, protocol: HTTP, tls: {certificateRefs: [{name: c}]}}]
- listeners: [{name: a, port: 80, protocol: TCP, tls: {mode: Passthrough}}]
- listeners: [{name: a, port: 443, protocol: HTTPS, tls: {mode: Passthrough}}]
- listeners: [{name: a, port: 443, protocol: HTTPS, tls: {}}]
- listeners: &plain [{name: a, port: 80, protocol: HTTP}]
  addresses: [{value: 1.2.3.4}, {value: 1.2.3.4}]
- listeners: *plain
  addresses: [{type: Hostname, value: "*foo/bar"}]
HTTPRoute:
- parentRefs: [{name: a}, {name: a}]
- parentRefs: [{name: a}, {name: a, sectionName: b}]
- rules: [{backendRefs: [{name: portless}]}]
- rules: [{filters: [{type: RequestHeaderModifier}]}]
- rules: [{filters: [{type: RequestHeaderModifier, requestRedirect: {port: 443}}]}]
- rules: [{filters: [&edit {type: URLRewrite, urlRewrite: {}}, *edit]}]
- rules: [{filters: [&redirect {type: RequestRedirect, requestRedirect: {}}, *edit]}]
- rules: [{filters: [*redirect], backendRefs: [{name: a, port: 80}]}]
- rules: [{matches: [{path: {value: /a//b}}]}]
- rules: [{matches: [{path: {type: Exact, value: "/[]"}}]}]
- rules: [{matches: [{path: {value: no-slash}}]}]
- rules: [{timeouts: {request: 1s, backendRequest: 2s}}]
- rules:
  - matches: [{path: {type: Exact, value: /a}}]
    filters:
    - type: URLRewrite
      urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /b}}
GRPCRoute:
- rules: [{matches: [{method: {type: Exact}}]}]
- rules: [{matches: [{method: {service: "a b"}}]}]
"""


def gateway_mistakes():
    return [
        {
            "apiVersion": "gateway.networking.k8s.io/v1",
            "kind": kind,
            "metadata": {"name": "a"},
            "spec": {**spec, "gatewayClassName": "a"} if kind == "Gateway" else spec,
        }
        for kind, specs in yaml.safe_load(_SPECS).items()
        for spec in specs
    ]
