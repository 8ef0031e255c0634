"""Citations in the style of the United States, "42 U.S.C. § 1983", for the English scanner."""

# Signs of an American citation, written as `Cues` are. A text without one is not searched.
MARKS = [
    *("U S C", "U  S  C", "U S  C", " USC", "C F R", " CFR", "0 U S 0", "0 U S  0", " 0d 0"),
    *("Fed R", "Fed  R", "deral Ru", " FRCP", "Const  a", "tes Cons", "tes cons", "tes Code"),
    *("Code §", "Code  §", "Stat  §", "Ann  §", "tutes §", "Laws §", "Law §", "Reg  §", "Regs  §"),
    *("S  §", "A  §", "C  §", "title 00", "Title 00", " ILCS", "Pub  L", "N J S A", " RCW", " MCL"),
    *("0 T C  0", " Cir  00", "0 S  Ct ", "0 Stat  ", "ed  Reg "),
]
