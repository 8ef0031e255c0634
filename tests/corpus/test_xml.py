import pytest

import decisis
from decisis.corpus.reading.inputs import read_bytes

AKOMA_NTOSO = """<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
<judgment name="judgment"><meta>
  <identification><FRBRWork>
    <FRBRdate date="2021-09-23"/><FRBRauthor href="#hc"/><FRBRname value="A v B"/>
  </FRBRWork></identification>
  <classification><keyword value="t1" showAs="Tort"/><keyword value="Land"/></classification>
  <references><TLCOrganization eId="hc" showAs="High Court"/></references>
  <presentation><style>#judgment .Gone { display: none }</style></presentation>
</meta>
<header><p><neutralCitation>[2021] EWHC 1</neutralCitation></p>
  <p class="Gone"><docketNumber>Zeb</docketNumber></p></header>
<judgmentBody><paragraph><num>1.</num><content>
  <p><b>Tres</b><i>pass</i><authorialNote><p>A note.</p></authorialNote> is a tort.</p>
</content></paragraph><p>Allowed.</p></judgmentBody></judgment></akomaNtoso>"""


def only(source, **settings):
    data = source if isinstance(source, bytes) else source.encode()
    (record,) = read_bytes(data, "a.xml", **settings)
    return record


def test_akoma_ntoso():
    record = only(AKOMA_NTOSO, keep_columns="number")
    assert record.text == "[2021] EWHC 1\n1. Trespass is a tort.\nAllowed.\nA note."
    assert (record.label_names, record.complete) == (["Tort", "Land"], True)
    assert record.metadata == {
        "court": "High Court",
        "date": "2021-09-23",
        "citation": "[2021] EWHC 1",
        "title": "A v B",
    }


def test_the_national_archives_page_header_is_not_read():
    covered = AKOMA_NTOSO.replace("<header>", "<coverPage><p>Approved</p></coverPage><header>")
    assert only(covered).text.startswith("Approved")
    space = 'xmlns:uk="https://caselaw.nationalarchives.gov.uk/akn" xmlns='
    assert only(covered.replace("xmlns=", space)).text == only(AKOMA_NTOSO).text


def test_rechtspraak():
    about = (
        '<r:RDF xmlns:r="r" xmlns:d="d"><r:Description><d:identifier>ECLI:NL:HR:1:2</d:identifier>'
        "<d:creator>Hoge Raad</d:creator><d:subject>Civiel recht; Goederenrecht</d:subject>"
        "</r:Description></r:RDF><inhoudsindicatie><para>Kort.</para></inhoudsindicatie>"
    )
    body = "<uitspraak><para><nr>1</nr><text>Het</text><text>zelfde.</text></para></uitspraak>"
    record = only(f"<open-rechtspraak>{about}{body}</open-rechtspraak>", keep_columns="summary")
    assert (record.text, record.label_names) == ("1 Hetzelfde.", ["Civiel recht", "Goederenrecht"])
    assert record.metadata == {
        "court": "Hoge Raad",
        "citation": "ECLI:NL:HR:1:2",
        "summary": "Kort.",
    }
    assert "no text" in only(f"<open-rechtspraak>{about}</open-rechtspraak>").error


def test_other_xml_is_its_text():
    source = "<case><court>Kúria</court><text>A <b>b</b>c<![CDATA[ <d> ]]>&amp;</text></case>"
    record = only(source)
    assert (record.text, record.complete) == ("Kúria\nA bc <d> &", False)


@pytest.mark.parametrize(
    ("declared", "actual"), [("iso-8859-2", "iso-8859-2"), ("utf-8", "utf-16"), ("utf-16", "utf-8")]
)
def test_in_its_declared_encoding_or_saved_in_another(declared, actual):
    source = f'<?xml version="1.0" encoding="{declared}"?><a>Šándor tőkéje</a>'
    assert only(source.encode(actual)).text == "Šándor tőkéje"


def test_no_entity_is_expanded_and_no_dtd_is_loaded(tmp_path):
    (secret := tmp_path / "secret").write_text("private")
    (dtd := tmp_path / "a.dtd").write_text('<!ENTITY nbsp "private">')
    for declaration in (f'SYSTEM "{secret.as_uri()}"', '"private"'):
        assert "&x;" in only(f"<!DOCTYPE a [<!ENTITY x {declaration}>]><a>&x;</a>").error
    assert only(f'<!DOCTYPE a SYSTEM "{dtd.as_uri()}"><a>1&nbsp;2</a>').text == "1\xa02"


def test_an_office_document_saved_as_xml_is_refused():
    space = "http://schemas.microsoft.com/office/word/2003/wordml"
    assert ".docx" in only(f'<wordDocument xmlns="{space}">Zeb</wordDocument>').error


def test_real_dutch_decisions(shared):
    records = list(decisis.read(shared / "data/courts/nl"))
    assert [r.citation for r in records] == [r.id[:-4].replace(".", ":") for r in records]
    assert all(r.court and r.date and r.label_names for r in records)


def test_uk_judgments_cite_the_same_in_word_and_xml(shared):
    def references(path):
        [found] = decisis.extract(path)
        return sorted((r.act or "", r.section or "", r.subsection or "") for r in found.references)

    paths = sorted((shared / "data/courts/uk").glob("*.docx"))
    assert len(paths) == 25
    differing = {p.name for p in paths if references(p) != references(p.with_suffix(".xml"))}
    assert not differing
