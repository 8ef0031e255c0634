"""Chinese."""

from decisis.languages.language import Language
from decisis.languages.zh.cause_of_action import subject_phrase
from decisis.languages.zh.circumstances import find_circumstances
from decisis.languages.zh.defendants import find_defendants
from decisis.languages.zh.ownership import tie_to_defendants
from decisis.languages.zh.quantities import find_quantities
from decisis.languages.zh.totals import total_amounts
from decisis.languages.zh.words import han_share, tokenize

LANGUAGE = Language(
    code="zh",
    name="chinese",
    tokenize=tokenize,
    likelihood=han_share,
    subject_phrase=subject_phrase,
    quantities=find_quantities,
    totals=total_amounts,
    circumstances=find_circumstances,
    defendants=find_defendants,
    tie_to_defendants=tie_to_defendants,
    stop_words="纠纷 罪 案",
)
