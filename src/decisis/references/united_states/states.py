"""The states and territories, by name and as citations abbreviate them."""

import re

_STATES = (
    "Alabama Ala.|Alaska|Arizona Ariz.|Arkansas Ark.|California Cal.|Colorado Colo."
    "|Connecticut Conn.|Delaware Del.|District_of_Columbia D.C.|Florida Fla.|Georgia Ga.|Guam"
    "|Hawaii Haw.|Idaho|Illinois Ill.|Indiana Ind.|Iowa|Kansas Kan.|Kentucky Ky.|Louisiana La."
    "|Maine Me.|Maryland Md.|Massachusetts Mass.|Michigan Mich.|Minnesota Minn.|Mississippi Miss."
    "|Missouri Mo.|Montana Mont.|Nebraska Neb.|Nevada Nev.|New_Hampshire N.H.|New_Jersey N.J."
    "|New_Mexico N.M.|New_York N.Y.|North_Carolina N.C.|North_Dakota N.D.|Ohio|Oklahoma Okla."
    "|Oregon Or.|Pennsylvania Pa.|Puerto_Rico P.R.|Rhode_Island R.I.|South_Carolina S.C."
    "|South_Dakota S.D.|Tennessee Tenn.|Texas Tex.|Utah|Vermont Vt.|Virgin_Islands V.I."
    "|Virginia Va.|Washington Wash.|West_Virginia W._Va.|Wisconsin Wis.|Wyoming Wyo."
)
ABBREVIATIONS = {
    spelling.replace("_", " "): spellings[-1].replace("_", " ")
    for spellings in map(str.split, _STATES.split("|"))
    for spelling in spellings
}
STATE = "(?:{})".format("|".join(re.escape(s).replace(r"\ ", r"\s") for s in ABBREVIATIONS))
