"""Prometheus metrics. No label value comes from a request, so none can leak a document."""

from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        shared: dict[str, Any] = {"namespace": "decisis", "registry": self.registry}
        self.requests = Counter("requests", "Requests answered.", ["route", "status"], **shared)
        self.seconds = Histogram("request_seconds", "Time to answer.", ["route"], **shared)
        self.in_progress = Gauge("requests_in_progress", "Requests in the queue.", **shared)
        self.documents = Counter("documents", "Documents predicted.", ["model"], **shared)
        self.models = Gauge("model_info", "The models in service.", ["model", "version"], **shared)
