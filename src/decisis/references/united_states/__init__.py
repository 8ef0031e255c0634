"""Citations in the style of the United States, "42 U.S.C. § 1983", for the English scanner."""

# Only a text with one of these is searched. They are written as `Cues` are.
MARKS = [
    *("U S C", "U  S  C", " USC", "C F R", " CFR", "0 U S 0", "0 U S  0", " 0d 0", "F 0th"),
    *("Fed R", "Fed  R", "deral Ru", " FRCP", "Const  a", "tes Cons", "tes cons", "tes Code"),
    *("Code #", "Code  #", "Stat  #", "Ann  #", "tutes #", "Laws #", "Law #", "Reg  #", "Regs  #"),
    *("S  #", "A  #", "C  #", "of title", "of Title", " ILCS", "Pub  L", "N J S A", " RCW", " MCL"),
]
