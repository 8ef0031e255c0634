"""English."""

from decisis.languages.en.catchwords import subject_phrase
from decisis.languages.language import Language
from decisis.languages.stemming import stemming_tokenizer

LANGUAGE = Language(
    code="en",
    name="english",
    tokenize=stemming_tokenizer("english"),
    subject_phrase=subject_phrase,
    stop_words="a an and the of for in on to by or law offence claim action matter case general",
)
