"""What the queue needs to take verdicts in between trainings, and to show the learning curve."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "scorer",
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("trained_on", "last_entry")),
        sa.Column("always_labels", sa.Boolean, nullable=False),
        *(
            sa.Column(name, sa.JSON, nullable=False)
            for name in ("names", "ancestors", "thresholds")
        ),
    )
    op.create_table(
        "pool",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("area", sa.Text),
        sa.Column("direction", sa.LargeBinary, nullable=False),
        sa.Column("scores", sa.JSON, nullable=False),
    )
    op.create_table(
        "checkpoints",
        sa.Column("verdicts", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("answer", sa.JSON, nullable=False),
    )
