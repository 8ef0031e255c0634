"""The archive's catalogue: each document's sketch, its sources, and withdrawals."""

import sqlalchemy as sa
from alembic import op

from decisis.archive.sketches import sketch
from decisis.review.document_store import content_of

revision = "0002"
down_revision = "0001"

PAGE_SIZE = 100


def upgrade() -> None:
    for name, kind in (
        ("ordinal", sa.Integer),
        ("content", sa.Text),
        ("recipe", sa.Text),
        ("sketch", sa.LargeBinary),
    ):
        op.add_column("documents", sa.Column(name, kind))
    op.add_column("audit", sa.Column("drawn_after", sa.Integer))
    op.create_table(
        "sources",
        sa.Column("file", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("stamp", "recipe")),
    )
    op.create_table("ranked_from", sa.Column("state", sa.Text, primary_key=True))
    op.create_table("input_folders", sa.Column("path", sa.Text, primary_key=True))
    op.create_table(
        "former",
        sa.Column("digest", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False, index=True) for name in ("key", "name")),
        sa.Column("sketch", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "withdrawals",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("name", "digest")),
        sa.Column("sketch", sa.LargeBinary, nullable=False),
    )
    op.create_table("purges", sa.Column("mark", sa.Integer, primary_key=True, autoincrement=False))

    _describe_documents(op.get_bind())
    op.execute("UPDATE documents SET file = '' WHERE file IN ('upload', '-')")
    op.execute("INSERT INTO sources SELECT DISTINCT file, '', '' FROM documents WHERE file != ''")
    op.execute("INSERT INTO purges VALUES (1)")  # format 1 may have left an erasure unfinished
    # A document was drawn, at the earliest, when the version that answered it came into service.
    op.execute(
        "UPDATE audit SET drawn_after = (SELECT coalesce(min(number), 0) FROM releases "
        "WHERE action = 'promotion' AND releases.version = audit.version)"
    )


def _describe_documents(connection: sa.Connection) -> None:
    documents = sa.Table("documents", sa.MetaData(), autoload_with=connection)
    query = sa.select(documents).order_by(documents.c.number).limit(PAGE_SIZE)
    last = 0
    while page := connection.execute(query.where(documents.c.number > last)).all():
        for row in page:
            text, last = row.body.decode("utf-8", "surrogatepass"), row.number
            described = {"content": content_of(text, row.fields), "sketch": sketch(text)}
            update = documents.update().where(documents.c.number == last)
            connection.execute(update.values(ordinal=0, recipe="", **described))
