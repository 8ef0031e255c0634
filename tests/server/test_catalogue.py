"""The catalogue of messages against the source and the tables of the law."""

import ast
import csv
import errno
import json
import os
import re
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from pydantic_core._pydantic_core import list_all_errors

import decisis
from decisis.judgment.law.basis import _circumstance
from decisis.judgment.law.conditions import parse_conditions
from decisis.judgment.law.table_rows import TABLES
from decisis.languages import detection
from decisis.server.messages.templates import PLACEHOLDER, templates
from decisis.server.messages.translation import Parser

ROOT = Path(decisis.__file__).parent
# Modules whose messages reach only a terminal, a log or a Python caller.
NOT_SERVED = (
    *("__init__.py", "cli/", "batch/", "experiments/", "reports/", "samples/", "workspace.py"),
    *("corpus/reading/hugging_face", "corpus/reading/objects", "corpus/writing/outputs"),
    *("corpus/writing/overwriting", "stores.py"),
    *("judgment/evaluation/", "judgment/networks/", "languages/zh/sums/", "learning/targets"),
    *("judgment/law/conditions", "judgment/law/criteria", "judgment/law/table_rows"),
    *("judgment/law/provinces", "judgment/law/ranges", "judgment/law/user_tables"),
    "subjects/augmentation/",
    *("server/app", "server/listener", "server/metrics", "server/tokens", "review/migrations/"),
    *("references/", "learning/trees"),
)
# Likewise, these sentences of other modules, by how they begin.
NOT_SHOWN = (
    *("A Document's labels", "Call fit", "There are {0} texts", "The API is"),
    *("open it from Python", "`similar` takes", "A draft for you", "A Hugging Face"),
    *("An id or citation", "a draft is written", "End the name in .yaml"),
)
# A sentence is a message anywhere. So is any phrase of these modules, which word the answers,
PHRASE_MODULES = (
    *("judgment/law/assessment", "judgment/law/basis", "judgment/law/general_part"),
    *("judgment/law/guidelines", "judgment/law/selection", "judgment/sentencing/tiers"),
    *("judgment/sentencing/objections", "judgment/sentencing/questions"),
    *("judgment/explain/", "judgment/decided", "subjects/taxonomy/mistakes"),
)
# and any phrase that is passed to one of these calls, or given one of these names.
PHRASE_CALLS = re.compile(
    r"(Input|Decisis|Taxonomy|Learn|Extra)Error$|Problem$|HTTPException$|lookup$"
)
PHRASE_NAMES = re.compile(r"cause|advice|remedy|state|why|reason|message|CAUSES|\w*_ERRORS")
NOT_SHOWN_CALLS = re.compile(r"^log\.|(Field|Form|Query|_setting|AttributeError|track|compile)$")
# The catalogue may also hold the system's wording of these, and any message of Pydantic's.
ROUTINE_ERRORS = (errno.EACCES, errno.ENOENT, errno.ENOSPC, errno.EROFS)
SENTENCE_END = re.compile(r'(?<=[.?]) (?=[A-Z{"])|(?<=\{0\}) (?=[A-Z][a-z]+ [a-z])|\n')
HOW = """
Add to a file of src/decisis/server/messages/catalogue/ and fill in (see docs/errors.md).
Write {0:number} for a number and {0:phrase} for a message within the message.
If no user of the service can see it, list its module in NOT_SERVED in this test.
"""


def strings(node, phrases):
    """Each string under `node`, with {0} for what is filled in, and whether it is a message."""
    match node:
        case ast.Expr(ast.Constant()) | ast.keyword("description" | "summary" | "help"):
            return
        case ast.Call(func) if NOT_SHOWN_CALLS.search(ast.unparse(func)):
            return
        case ast.ClassDef(bases=[ast.Name("StrEnum")]):
            phrases = False
        case ast.Call(ast.Attribute(ast.Constant(str(separator)), "join"), [items]):
            yield f"{{0}}{separator}{{0}}", False
            node = ast.List([items])
        case ast.Call(ast.Attribute(_, "replace" | "removesuffix" | "partition" | "split")):
            phrases = False
        case ast.Call(func):
            phrases |= bool(PHRASE_CALLS.search(ast.unparse(func)))
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            phrases |= bool(PHRASE_NAMES.fullmatch(name))
        case ast.Constant(str(text)):
            yield text, is_message(text, phrases)
        case ast.JoinedStr(values):
            text = "".join(v.value if isinstance(v, ast.Constant) else "{0}" for v in values)
            yield text, is_message(text, phrases)
            for value in values:
                if isinstance(value, ast.FormattedValue):
                    yield from strings(value.value, phrases)
            return
    for child in ast.iter_child_nodes(node):
        yield from strings(child, phrases)


def is_message(text, phrases):
    if not (" " in text and re.search("[a-z]{2}", text)) or re.search(r"%s|\(\?", text):
        return False
    return bool(phrases or re.search(r"[^.= ][.?]( \{0\})?$", text))


def sentences(text):
    """As the catalogue has them: one by one, and without the file's name in front."""
    found = [re.sub(r"^\{0\}(, (row|line) \{0\})?: ", "", s) for s in SENTENCE_END.split(text)]
    return [sentence for sentence in found if re.search("[a-z]", sentence)]


def skeleton(template):
    return PLACEHOLDER.sub("{}", template)


@cache
def source():
    """All its strings, and the module of each sentence of a message."""
    everything, messages = set(), {}
    for path in sorted(ROOT.rglob("*.py")):
        module = path.relative_to(ROOT).as_posix()
        tree = ast.parse(path.read_text("utf-8"))
        for text, shown in strings(tree, module.startswith(PHRASE_MODULES)):
            everything.update(map(skeleton, (text, *sentences(text))))
            if shown and not module.startswith(NOT_SERVED) and not text.startswith(NOT_SHOWN):
                messages |= {s: module for s in sentences(text) if not s.startswith(NOT_SHOWN)}
    return everything, messages


@cache
def tables():
    """How the names of languages, and the English of the law's tables, are parsed."""
    texts = set(detection._NAMES.values())
    for name in (
        "adjustments",
        "conversions",
        "criteria",
        "general_part",
        "liability",
        "offences",
        "provinces",
        "starting_points",
    ):
        for row in csv.DictReader((TABLES / f"{name}.csv").read_text("utf-8").splitlines()):
            texts |= {row.get("name", ""), row["source"]}
            if name == "criteria":
                found = parse_conditions(row["when"]).circumstances
                texts |= {_circumstance(each) for each, present in found if present}
    return {text: Parser("zh").parse(text) for text in sorted(texts) if re.search("[a-z]", text)}


def entry(template, origin):
    numbers = count()
    key = json.dumps(
        PLACEHOLDER.sub(lambda _: f"{{{next(numbers)}}}", template), ensure_ascii=False
    )
    return f'# {origin}\n[{key}]\nzh = ""\nhu = ""\n'


def test_every_message_has_an_entry():
    known = {key for t in templates() for key in (skeleton(t.english), *t.parts)}
    missing = [entry(text, at) for text, at in source()[1].items() if skeleton(text) not in known]
    for text, parse in tables().items():
        if not parse or re.search("[a-z]", parse.text):
            missing.append(entry(text, "a table of the law, or the name of a language"))
    if missing:
        pytest.fail("\n".join([HOW, *missing]), pytrace=False)


def test_no_entry_is_stale():
    pydantic = [re.sub(r"\{\w+\}", "{}", e["message_template_python"]) for e in list_all_errors()]
    written = source()[0] | {*pydantic, *map(os.strerror, ROUTINE_ERRORS)}
    used = {template for parse in tables().values() if parse for template in parse.templates}
    stale = [
        t.english
        for t in templates()
        if t not in used and not written.issuperset(t.parts or [skeleton(t.english)])
    ]
    if stale:
        pytest.fail("\n".join(["Reword or remove what the source lacks:", *stale]), pytrace=False)


def test_each_wording_has_the_placeholders_of_its_template():
    assert len({t.english for t in templates()}) == len(templates()), "two files have one entry"
    for template in templates():
        english, kinds = template.english, template.kinds
        assert [int(n) for n, _ in PLACEHOLDER.findall(english)] == [*range(len(kinds))], english
        assert set(kinds) <= {None, "number", "figure", "word", "chinese", "known", "phrase"}, (
            english
        )
        assert not kinds or template.longest_literal, english
        assert template.wordings.keys() - {"en"} == {"zh", "hu"}, english
        for language, wording in template.wordings.items():
            # An English wording may leave out a command. Chinese does not repeat a Chinese term.
            wanted = PLACEHOLDER.findall(template.wordings.get("en", english))
            needed = {n for n, kind in wanted if (kind, language) != ("chinese", "zh")}
            found = {n for n, _ in PLACEHOLDER.findall(wording)}
            assert wording and needed <= found <= {n for n, _ in wanted}, (english, language)
            assert wording.count("{}") == english.count("{}"), (english, language)


def test_no_wording_names_a_command_or_flag():
    command = re.compile(r"(^|\s)--?[a-z]|\bdecisis [a-z]|\b(pip|soffice|ocrmypdf|python -m)\b|`")
    for template in templates():
        for wording in ({"en": template.english} | template.wordings).values():
            assert not command.search(wording), f'Give "{template.english}" an `en` without it.'


def test_each_template_is_recognised_once_filled_in():
    values = {"number": "12", "figure": "12", "chinese": "甲", "known": "attempt"}
    for template in templates():
        text = PLACEHOLDER.sub(lambda found: values.get(found[2], "X"), template.english)
        parse = Parser("zh").parse(text)
        assert parse and parse.rank()[0] >= template.letters, template.english
