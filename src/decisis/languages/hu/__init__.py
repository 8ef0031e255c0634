"""Hungarian."""

from decisis.languages.hu.header import subject_phrase
from decisis.languages.hu.spelling import respell
from decisis.languages.language import Language
from decisis.languages.stemming import stemming_tokenizer

LANGUAGE = Language(
    code="hu",
    name="hungarian",
    tokenize=stemming_tokenizer("hungarian", respell),
    subject_phrase=subject_phrase,
    stop_words=(
        "a az és vagy más egyéb stb iránt iránti miatt eredő kapcsolatos tárgyában per ügy jogvita "
        "igény érvényesítése elbírálása megfizetése megállapítása jogkövetkezményei járulékai "
        "bűntette bűntettének vétsége kísérlete bűncselekmény elkövetett"
    ),
)
