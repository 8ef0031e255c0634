import os

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from decisis.review.document_store import stored_documents
from decisis.server.app import build_app

EXAMPLES = int(os.environ.get("DECISIS_FUZZ_EXAMPLES", "4"))
MODELS = ["subjects-en", "judgment-zh", "law:cn"]


def answerable(body, model):
    """The generated options that the model takes, less those that must be a name that it knows."""
    options = body.get("options")
    kept = ["threshold", "max_labels"] if model == MODELS[0] else ["date", "age", "precedents"]
    return {k: v for k, v in options.items() if k in kept} if isinstance(options, dict) else {}


def test_no_generated_request_gets_a_server_error(registry, until):
    schema = schemathesis.openapi.from_asgi(
        "/openapi.json", build_app(registry), headers={"host": "localhost"}
    )
    key, _ = next(stored_documents(registry.reviews["subjects-en"]))
    answered = set()

    def fuzz(operation, mode):
        @settings(
            max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
        )
        @given(operation.as_strategy(generation_mode=mode), st.sampled_from(MODELS), st.booleans())
        def send(case, name, keep_random):
            # Random data would never hit a real model name or key, so put real ones in.
            if "name" in (case.path_parameters or {}):
                case.path_parameters["name"] = MODELS[0] if "review" in case.path else name
            if isinstance(case.body, dict) and not keep_random:
                real = {"key": key, "text": registry.examples[name]}
                case.body |= {field: real[field] for field in real.keys() & case.body.keys()}
                case.body |= {"editor": "first"} if "review" in case.path else {}
                if case.path.endswith("/predict"):
                    case.body |= {"text": real["text"], "options": answerable(case.body, name)}
            checks = [not_a_server_error, response_schema_conformance]
            if (
                case.call_and_validate(headers={"host": "localhost"}, checks=checks).status_code
                < 300
            ):
                answered.add(case.path)

        send()

    for result in schema.get_all_operations():
        operation = result.ok()
        fuzz(operation, GenerationMode.POSITIVE)
        if operation.body:
            fuzz(operation, GenerationMode.NEGATIVE)
    until(lambda: not any(run.running for run in registry.jobs.latest.values()))
    assert {"/process", "/v1/models/{name}/predict", "/v1/review/{name}/settle"} <= answered
