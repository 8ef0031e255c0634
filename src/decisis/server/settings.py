"""The service's limits."""

from pydantic import Field

from decisis.learning.settings import Settings


class Limits(Settings):
    max_body_mb: float = Field(64, gt=0, description="The largest request, in megabytes.")
    max_upload_gb: float = Field(
        20, gt=0, description="The largest upload that comes in parts, in gigabytes."
    )
    max_batch: int = Field(1000, ge=1, description="The most documents in one request.")
    max_queue: int = Field(256, ge=1, description="The most requests in progress at once.")

    @property
    def max_body(self) -> int:
        return int(self.max_body_mb * 1_000_000)
