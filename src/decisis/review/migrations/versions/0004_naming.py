"""The subjects' current names, for the commands that are given no model."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "naming", *(sa.Column(name, sa.JSON, nullable=False) for name in ("taxonomy", "spellings"))
    )
