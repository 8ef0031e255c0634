"""Prints the service's OpenAPI schema, from which the page's types are made."""

import json

from decisis.server.app import build_app
from decisis.server.registry import Registry

print(json.dumps(build_app(Registry()).openapi()))
