"""The service's prose in the reader's language.

The library words everything in English. The tables in `catalogue/` give each English template in
Chinese and Hungarian, and a finished message is translated by finding its template.
"""

from decisis.server.messages.answers import translate_answer
from decisis.server.messages.languages import Language, language_of
from decisis.server.messages.translation import translate

__all__ = ["Language", "language_of", "translate", "translate_answer"]
