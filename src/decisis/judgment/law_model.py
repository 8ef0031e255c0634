"""`law:cn`, the judgment model that is made of the law's tables alone."""

from decisis.judgment.law.offences import offences
from decisis.judgment.law.table_rows import TABLES
from decisis.languages.catalogue import language_named
from decisis.learning.hashes import digest
from decisis.learning.model_file import Header, ModelFile, Pipeline

METHOD = "law"


def law_model_file() -> ModelFile:
    """A header with no arrays. Its hash follows the tables, which a lawyer may correct."""
    in_force = [offence for offence in offences().values() if not offence.until]
    header = Header(
        task="judgment",
        method=METHOD,
        settings={},
        pipeline=Pipeline.of(language_named("zh"), with_words=False),
        labels={
            "charges": [offence.name for offence in in_force],
            "articles": list(dict.fromkeys(offence.article for offence in in_force)),
        },
        counts={"cases": 0},
        data_hash=digest(*(table.read_text("utf-8") for table in sorted(TABLES.glob("*.csv")))),
    )
    return ModelFile(header, {})
