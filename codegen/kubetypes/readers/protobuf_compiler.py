"""Runs protoc on a folder, and prints its messages as JSON.

This is a script: in a process of its own it overlaps with the reading of the spec,
and the generator is spared the import of Google's libraries.
"""

import gc
import json
import os
import sys
from pathlib import Path


def main(folder: str, *arguments: str) -> int:
    gc.disable()
    os.environ["GRPC_PYTHON_DISABLE_DYNAMIC_STUBS"] = "1"
    from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorSet
    from grpc_tools import protoc  # type: ignore[import-untyped]

    os.chdir(folder)
    if protoc.main(["protoc", "--descriptor_set_out=descriptors", *arguments]):
        return 1

    scalars = {
        number: name.removeprefix("TYPE_").lower()
        for name, number in FieldDescriptorProto.Type.items()
    }
    messages = {}
    for file in FileDescriptorSet.FromString(Path("descriptors").read_bytes()).file:
        pending = [(file.package, message) for message in file.message_type]
        for scope, message in pending:
            name = f"{scope}.{message.name}"
            pending += [(name, nested) for nested in message.nested_type]
            messages[name] = [
                (
                    field.name,
                    field.number,
                    field.type_name[1:] or scalars[field.type],
                    field.label == field.LABEL_REPEATED,
                )
                for field in message.field
            ]
    print(json.dumps(messages))
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
