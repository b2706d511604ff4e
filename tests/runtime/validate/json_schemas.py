import json
import re

from jsonschema import Draft202012Validator


def checked(schema):
    """A validator, once the schema has proved to be valid and self-contained."""
    Draft202012Validator.check_schema(schema)
    references = set(re.findall(r'"\$ref": "([^"]*)"', json.dumps(schema)))
    assert references == {f"#/$defs/{key}" for key in schema.get("$defs", ())}
    assert all(re.fullmatch(r"#/\$defs/[-\w]+", text, re.ASCII) for text in references)
    return Draft202012Validator(schema)
