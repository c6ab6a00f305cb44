from random import Random

import pytest

from lobby.decks.refusal import Refusal
from lobby.decks.transfer import cards_csv, cells

CLEAN = 'file,name,description\na.jpg,Café,"Hot, strong"\nb.jpg,Bee,\n'
ROWS = [
    {"file": "a.jpg", "name": "Café", "description": "Hot, strong"},
    {"file": "b.jpg", "name": "Bee", "description": ""},
]
PHRASES = {
    "cp1252": [
        "Crème brûlée|Château|Œuf à la coque",
        "Bär|Straße|Löwe|Schlüssel",
        "Piñata|Dragón|¿Qué?",
        "Coração|Avião|Maçã",
        "Blåbær|Smørrebrød",
        "Ana’s “best” hat – © 2020",
    ],
    "cp1250": [
        "Łódź|Żółw|Książka",
        "Kočka|Řeka|Žába|Loď|Dům|Příliš žluťoučký kůň",
        "Tűzoltó|Erdő|Kávé|Ördög",
    ],
    "cp1254": ["Balık|Ağaç|Güneş|İstanbul"],
    "cp1257": ["Ąžuolas|Katė|Žuvis|Upė|Sūris"],
    "mac_roman": ["Crème brûlée|Château|Café", "Bär|Straße|Löwe|Schlüssel"],
    "cp850": ["Bär|Straße|Löwe|Schlüssel"],
    "cp1251": ["Кошка|Собака|Старый замок|Дракон", "Кот"],
    "cp1253": ["Γάτα|Σκύλος|Παλιό κάστρο|Δράκος"],
    "cp1255": ["חתול|כלב|טירה ישנה|דרקון"],
    "cp1256": ["قطة|كلب|قلعة قديمة|تنين"],
    "cp874": ["แมว|สุนัข|ปราสาทเก่า|มังกร"],
    "cp932": ["ねこ|犬|古いお城|ドラゴン"],
    "cp949": ["고양이|강아지|오래된 성|용"],
    "gb18030": ["小猫|小狗|古老的城堡|中国龙"],
    "cp950": ["小貓|小狗|古老的城堡|中國龍"],
}


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return cards_csv.read("cards.csv", content, options.pop("files", []), **options)


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("é", "e\u0301"),
        "sep=;\r\nfile;name;description\r\na.jpg;Café;Hot, strong\r\nb.jpg;Bee;\r\n;;\r\n",
        "File name\tNAME\tDescription \na.jpg\tCafé\tHot, strong\nb.jpg\tBee",
        f"My deck,,\n\n{CLEAN}\n\x1a",
        ',file, name, description,,\n,a.jpg, Café\xa0, "Hot,\nstrong",,\n\n,b.jpg, Bee,,,\n',
        '"file,name,description"\n"a.jpg,Café,""Hot, strong"""\n"b.jpg,Bee,"\n',
        '"file,name,description";;\n"a.jpg,Café,""Hot, strong""";;\n"b.jpg,Bee,";;\n',
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(content):
    assert list(read(content).rows.values()) == ROWS


@pytest.mark.parametrize(("encoding", "text"), [(e, t) for e in PHRASES for t in PHRASES[e]])
def test_excels_code_pages_are_recognised_and_the_guess_is_reported(encoding, text):
    rows = "".join(f"{n}.jpg;{name}\r\n" for n, name in enumerate(text.split("|")))
    result = read(f"file;name\r\n{rows}".encode(encoding))
    assert [row["name"] for row in result.rows.values()] == text.split("|")
    assert "does not name its encoding" in result.notes[0]


def test_a_doubtful_guess_is_quoted_and_an_option_settles_it():
    content = "file;name\r\n0.jpg;Kočka\r\n1.jpg;Řeka\r\n2.jpg;Dům\r\n".encode("cp1250")
    guessed, told = read(content), read(content, encoding="cp1250")
    assert f"If “{guessed.rows[2]['name']}” looks wrong" in guessed.notes[0]
    assert [row["name"] for row in told.rows.values()] == ["Kočka", "Řeka", "Dům"]
    assert not told.notes


def test_a_file_name_in_a_code_page_is_read():
    content = "file\nkočka.jpg\n".encode("cp1250")
    assert read(content, files=["kočka"]).rows[2]["file"] == "kočka.jpg"
    assert read(content, encoding="cp1250").rows[2]["file"] == "kočka.jpg"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "row 1: No column is headed “file”"),
        ("a.jpg,Ant\n", "row 1: No column is headed “file”"),
        ("file,name,Name\n", "row 1: There are two columns “name”"),
        ("file,name\n\na.jpg,Salt, pepper\n", "row 3: “pepper” is under no heading"),
        ('file,name\na.jpg,"Ant\nb.jpg,Bee\n', "row 2: A quotation mark is not closed"),
        ('file,name\na.jpg,"Ant\nb.jpg,"Bee"\n', "row 2: A quotation mark is not closed"),
        ("file,name\na.jpg,#NAME?\n", "row 2: The spreadsheet has put"),
        (CLEAN.encode() + b"c.jpg,Caf\xe9\n", "row 4: The text is not UTF-8"),
        (b"PK\x03\x04", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16), "workbook"),
    ],
)
def test_a_refusal_names_the_file_the_row_and_the_cause(content, message):
    with pytest.raises(Refusal, match=f"^cards.csv.*{message}"):
        read(content)


@pytest.mark.parametrize("text", ["=1+1", "+a", "-a", "@a", "007", "1/2", "1e5", "TRUE", "May 3"])
def test_what_a_spreadsheet_would_compute_is_marked_as_text(text):
    assert f"'{text}".encode() in cards_csv.write(["name"], [{"name": text}])


def test_any_text_is_read_as_it_was_written():
    rng = Random(1)
    pieces = [*"'\"=+-@,;| 01aé猫", "#N/A", "file"]
    texts = [cells.tidy("".join(rng.choices(pieces, k=rng.randrange(6)))) for _ in range(2000)]
    rows = [{"file": "a.jpg", "name": text} for text in texts]
    assert list(read(cards_csv.write(["file", "name"], rows)).rows.values()) == rows


def test_other_names_may_be_on_lines_of_their_own_and_pasted_codes_are_dropped():
    row = read('file,name,other_names\na.jpg,\x1b[32mElk\x1b[0m,"moose\nwapiti | deer"\n').rows[2]
    assert (row["name"], row["other_names"]) == ("Elk", "moose|wapiti|deer")


def test_a_short_ascii_file_may_end_as_ms_dos_ends_it():
    assert read("file\r\na.jpg\r\n\x1a").rows == {2: {"file": "a.jpg"}}
