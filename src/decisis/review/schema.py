"""The review database's tables. Changing one needs a new step under migrations/versions.

A `key` identifies a document across renames and re-anonymisation: it is the digest of the first
text seen. A `label` is a taxonomy's stable id, or the name where there is no taxonomy. The tables
from `documents` to `purges` are the catalogue of `archive/store.py`.
"""

import sqlalchemy as sa

metadata = sa.MetaData()

files = sa.Table(  # as format 1 last read them, until they are read again
    "files",
    metadata,
    sa.Column("path", sa.Text, primary_key=True),
    sa.Column("stamp", sa.Text, nullable=False),
)
documents = sa.Table(
    "documents",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("file", sa.Text, nullable=False, index=True),
    sa.Column("id", sa.Text, nullable=False, index=True),
    sa.Column("key", sa.Text, nullable=False, index=True),
    sa.Column("digest", sa.Text, nullable=False, index=True),
    sa.Column("fields", sa.JSON, nullable=False),
    # Bytes, because PostgreSQL's text cannot hold the NULs that PDF extraction leaves.
    sa.Column("body", sa.LargeBinary, nullable=False),
    sa.Column("ordinal", sa.Integer),
    sa.Column("content", sa.Text),
    sa.Column("recipe", sa.Text),
    sa.Column("sketch", sa.LargeBinary),
    sqlite_autoincrement=True,  # a higher number always means a later arrival
)
sources = sa.Table(
    "sources",
    metadata,
    sa.Column("file", sa.Text, primary_key=True),
    sa.Column("stamp", sa.Text, nullable=False),
    sa.Column("recipe", sa.Text, nullable=False),
)
former = sa.Table(  # reviewed texts that have gone or were replaced
    "former",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, nullable=False, index=True),
    sa.Column("name", sa.Text, nullable=False, index=True),
    sa.Column("sketch", sa.LargeBinary, nullable=False),
)
withdrawals = sa.Table(
    "withdrawals",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("sketch", sa.LargeBinary, nullable=False),
)
purges = sa.Table(
    "purges", metadata, sa.Column("mark", sa.Integer, primary_key=True, autoincrement=False)
)
input_folders = sa.Table("input_folders", metadata, sa.Column("path", sa.Text, primary_key=True))
suggestions = sa.Table(
    "suggestions",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("label", sa.Text, primary_key=True, index=True),
    sa.Column("score", sa.Float, nullable=False),
    sa.Column("asserted", sa.Boolean, nullable=False),  # whether the model predicts the label
    sa.Column("worth", sa.Float, nullable=False),  # the probability that a verdict changes it
    sa.Column("reason", sa.Text, nullable=False),
)
queue = sa.Table(
    "queue",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("rank", sa.Integer, nullable=False, index=True),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("label", sa.Text),
)
# What the queue was last ranked from, so that a night without changes need not rank again.
ranked_from = sa.Table("ranked_from", metadata, sa.Column("state", sa.Text, primary_key=True))
holds = sa.Table(  # documents reserved for an editor
    "holds",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("editor", sa.Text, nullable=False),
    sa.Column("until", sa.DateTime, nullable=False),
)
# Randomly drawn documents on which models are compared. Model `version` may have been trained on
# one before it was drawn, so `answer` keeps that model's prediction with the document held out.
# `drawn_after` is the number of the last release before the draw.
audit = sa.Table(
    "audit",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("version", sa.Text),
    sa.Column("answer", sa.JSON),
    sa.Column("drawn_after", sa.Integer),
)
# One row, on the model that filled the queue. `last_entry` is the last that the queue took in.
# The three maps are by label.
scorer = sa.Table(
    "scorer",
    metadata,
    sa.Column("trained_on", sa.Integer, nullable=False),
    sa.Column("last_entry", sa.Integer, nullable=False),
    sa.Column("always_labels", sa.Boolean, nullable=False),
    sa.Column("names", sa.JSON, nullable=False),
    sa.Column("ancestors", sa.JSON, nullable=False),
    sa.Column("thresholds", sa.JSON, nullable=False),
)
# One row, on the model that last named the indexes' labels; see publishing.py.
naming = sa.Table(
    "naming",
    metadata,
    sa.Column("taxonomy", sa.JSON, nullable=False),  # JSON's null, if it has none
    sa.Column("spellings", sa.JSON, nullable=False),
)
pool = sa.Table(  # documents as that model saw them; see pooling.py
    "pool",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("area", sa.Text),
    sa.Column("direction", sa.LargeBinary, nullable=False),  # in the latent space, at any length
    sa.Column("scores", sa.JSON, nullable=False),  # JSON's null, if it was trained on
)
checkpoints = sa.Table(  # the labels that an audit document had ticked after so many verdicts
    "checkpoints",
    metadata,
    sa.Column("verdicts", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("answer", sa.JSON, nullable=False),
)

# The three tables below are append-only, which triggers enforce.
entries = sa.Table(
    "entries",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("uid", sa.Text, nullable=False, unique=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False, index=True),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("editor", sa.Text, nullable=False, index=True),
    sa.Column("at", sa.DateTime, nullable=False),
    sa.Column("label", sa.Text),
    sa.Column("undoes", sa.Text, index=True),
)
verdicts = sa.Table(
    "verdicts",
    metadata,
    sa.Column("entry", sa.ForeignKey("entries.number"), primary_key=True),
    sa.Column("label", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("applies", sa.Boolean, nullable=False),
)
releases = sa.Table(
    "releases",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("action", sa.Text, nullable=False),
    sa.Column("version", sa.Text, nullable=False),
    sa.Column("replaces", sa.Text, nullable=False),
    sa.Column("editor", sa.Text, nullable=False),
    sa.Column("at", sa.DateTime, nullable=False),
    sa.Column("comparison", sa.JSON),
)
