"""Rebuild the lists of slurs and obscenities from copies of the four published sources.

src/wordgrid/lexicon/data/RUDE-NOTICE.txt names each source, its version and its licence.
"""

import argparse
import gzip
import json
import re
from collections.abc import Iterable
from pathlib import Path

from wordfreq import zipf_frequency

from wordgrid.lexicon import Lexicon
from wordgrid.model.languages import LANGUAGES, Language

DATA = Path(__file__).parents[1] / "src/wordgrid/lexicon/data"
FILE_NAMES = {"nb": "no"}
SHORTEST = 3
# The second edition is partly machine-translated, and its short entries are mostly plain words.
SHORTEST_IN_SECOND_EDITION = 4
# So are most of its entries that people use this often, on the Zipf scale.
LEAST_ZIPF_OF_A_PLAIN_WORD = 2

# Model-labelled: entries whose everyday sense is so usual that a puzzle may spell them.
PLAIN_ENGLISH = """
    abortion abuse addict addicts babe barf beanbag beanbags blacks bong booty bung chug chugs
    chunky cocky crack cracker cumquat demon devil dickens dicker dickers dike dink dinks dipstick
    domination dope drug drunk drunken escort flange flasher foursome fruitcake gable gables geez
    geezer gob god gross guinea guineas hadji hadjis haji hajis hajji hajjis hardcore hobo hoes
    homicide homosexual interracial jeez jig jigger jiggers jigs kink kumquat lactate limy liquor
    looser mams muncher murder murderer narcotic niggle niggled niggles niggling nip nook nudger
    nuke nymph oral paddy pansies pansy peck piker pistol pixie pixy pollock pollocks pom poms
    protestant pud puss pussycat radical radicals reefer ribbed rigger scallywag scat screw septic
    skeet slaughter slave sloper slopers slopy smack snatch sniggers snowballing sooty spade
    spades spit spitter squinty stringer stroking swallow swallower tang teat terrorist teste
    tinker tinkers tinkle torture tramp trap triplex trots tuckahoe welfare whacker whit whites
    whiz whop yank yanks
"""
# Model-labelled: those of cuss's short spellings that a reader would still recognise.
RUDE_SPELLINGS = "fcuk fuck fuk fuks kkk kunt nig nigg nigr nigs phuk wtf"
# Model-labelled: what else is rude in each language. The second edition takes out of a language's
# file whatever its en.txt has, and that file is too full of plain words to be used whole. These
# are the entries of en.txt that wordfreq finds in the language and that are rude there, the short
# entries of its own file that are, and a few common words that no source has.
ALSO_RUDE = {
    "da": "bøsse faen fucke kneppe kuk neger perker pisse prik",
    "de": """
        basterds bukake cockring dickpic dildos endlösung fack fickt fucke fück gangbangs judensau
        lesbos nazis polacke polacken polak pornos pussi pussys sperma stricher tittis wixer""",
    "es": """
        ano bukake cabron cabronazo cagada cagado cagarse cagona calientapollas chapero chinga
        chingado chorra chuminada chumino chupaculos cojones comemierda comepollas cornudo cretino
        empalmado estupido feminazi feminazis guarra hijodeputa hostia huevon julay kulo mamon
        mamonazo maricon masturba meretriz merda minga mojon mongolico mongolo muerdealmohadas
        negrata panocha penes perra picha pito polla pornos puto puton retrasado sarasa subnormal
        sudaca tocapelotas vajina zorra zorron""",
    "fi": "helvete pron seksi sperma",
    "fr": """
        batard bordels burne chiotte connerie couille cunni encule enculer enflure enfoire fdp
        merd merdes nique ntm pedale petasse pisse pornos raclure salop sodomites sucer trouduc
        zob zoophile zoophiles""",
    "it": """
        ano bocchini caca cagone chiava chiavato chiavo inculo leccami masturba masturbarsi merd
        minchiona minkia mongolo polentone sborrami segaiola sfondati sperma stronze terrona
        terrone terroni trombando trombato vaccona verga""",
    "nb": "fucke knulle kuksuger neger pisse pule rass sperma",
    "nl": "cockring douch gangbangs hommo hoore kak kanker lesbos polak seks sperma tiet",
    "pl": "chuj cip dup jeb pedał pierdol seks sperma spierdalaj sra",
    "pt": """
        boiolas buceta cagada cagado cagona carcamano cretino culo feminazi feminazis masturba
        merd merdosa merdoso meretriz picha pornos puto""",
    "ru": "бля жид поц хер хуе хуи хую хуя хуё чмо",
    "sv": "bög dickpic dildos faen fitt fuckboy kåt polacken sperma",
    "tr": "bok gey kahpe kıç piç puta seks vajina yarrak çük",
    "uk": "бля гівно жид жопа курва підор хуй",
    "fa": "کوص گوز گوه",
}

# Model-labelled: the second edition's frequent entries that are rude all the same.
FREQUENT_AND_RUDE = {
    "da": "kusse lorte røvhuller skide skider",
    "de": "arschlöcher beschissen fick ficke ficker fotzen gefickt huren scheiss scheissdreck",
    "el": "αρχίδι αρχίδια γαμημένος γαμώ κώλος μαλάκας μαλάκες μουνί πουτάνα πούστης πούτσα σκατά",
    "es": """
        boludo cabrona cabrones cagar carajo chingar culero culos follando jode joder jodido
        pajero pelotudo pendeja pendejos pene pollas putas putos teta tetas""",
    "fi": "helvetin huora huoria saatana saatanan",
    "fr": """
        baise chiant chiante connards conneries cons culs merdier merdique niquer nègres négro
        saloperie salopes""",
    "it": """
        affanculo cazzate cazzi culi fanculo fotte fottuta fottuti fottuto froci minchiate pompini
        puttanate puttane stronzate stronzi troie""",
    "nl": "godver hoeren klootzakken kutje kutjes neger negers neukt sletten tieten trut",
    "pl": """
        chuja chuje chujem chujowy cipki cycki czarnuch dupy dupę dziwki jebana jebane kurwo kurwą
        pierdolony skurwiel spierdalać wypierdalaj zajebiście""",
    "pt": """
        boquete bunda cuzão escroto fode fodida fodido fuder merdas piroca punheta putaria viado""",
    "ru": "блять ебаный жопу мудак нахуй пидор пиздец сука суки сучка хуйня шлюха шлюхи",
    "sv": "blatte hora jävla rövhål skit slampa slyna",
    "tr": "boktan hassiktir ibne ibneler pezevenk sürtük",
    "uk": "дупу ебать жопу мудак пизда сука суки",
}
# Model-labelled: entries that also have an everyday sense in a language, English ones among them.
INNOCENT = {
    "da": "cock fag fart kigger prik slapper slut smut tit tortur tosser",
    "de": """
        abo abos bonze dick fratze hebe kimme kraut kummer lümmel mufti möpse nackt nazis nippel
        polak popel rosette schiesser vögeln welcher wog""",
    "en": """
        balls banging bestial blackman boobies booby cocaine cummings damnation diddle dong dumb
        eunuch faeces fatah fecal feces hamas heroin herpes hitler italiano jesus jihad loser lynch
        mafia marijuana meth mick nazi nigerian nigerians noonan pegging poof prick racist randy
        santorum satan shylock sodom spunky stagg suck sucker sucks suicide syphilis twinkie uterus
        vomit weenie willie willy yankee yankees""",
    "es": """
        asesinato asno chorra concha drogas heroína hostia infierno maciza martillo mongolo nazi
        negro negros orina perra pito racista retrasado trio zorra""",
    "fa": "سوپر حشر",
    "fi": "haahka jätkä muna palli pallit panna pano pipari piru pistää reikä seppo tavara viiksi",
    "fr": "baiser bourré bourrée chatte gerbe gueule pedale pédale ramoner sucer tanche tapette",
    "it": """
        bagnarsi balle battere biga cadavere cagna cozza fava finocchio forni mongolo mona monta
        montare palle patacca pesce pisello pompa porco quaglia regina sbattere sega spagnola
        tirare topa vacca verga""",
    "nb": "fag fan fart skitt slapper slutt tortur",
    "nl": """
        aftrekken anita balen bekken beurt del gat griet hol honger johny knor kunt matje munt muts
        naaien naakt nicht paal palen panty pijpen poot pot rukken schatje spuiten standje stootje
        toeter watje wippen zaadje zuigen""",
    "pl": "dmuchać jajko paki pedał raper tortur",
    "pt": """
        amador aranha ariano burro cerveja chupar cocaína comer consolo heroína inferno mama negro
        negros pau pinto saco torneira veado""",
    "ru": "бугор голый фига хрен",
    "sv": "fan fart hård mutta pippa prick sambo sex slut stake sås tusan",
}


def lines(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8").splitlines() if file.exists() else []


def english(sources: argparse.Namespace) -> set[str]:
    misc = sources.scowl / "scowl/misc"
    scowl = [
        word
        for kind in ("offensive", "profane")
        for f in misc.glob(f"{kind}.*")
        for word in lines(f)
    ]
    # cuss rates a word 0 if it is seldom meant rudely, and 2 if it nearly always is. Its short
    # entries that no dictionary has are mostly made-up spellings, which would spoil most grids.
    ratings = re.findall(r"^ +(\w+): [12],?$", (sources.cuss / "index.js").read_text(), re.M)
    known = Lexicon.builtin("english")
    rated = [w for w in ratings if len(w) > 4 or w in known or w in RUDE_SPELLINGS.split()]
    return {*scowl, *rated, *lines(sources.ldnoobw / "en")} - set(PLAIN_ENGLISH.split())


def other(sources: argparse.Namespace, code: str) -> set[str]:
    second = lines(sources.ldnoobw2 / f"data/{FILE_NAMES.get(code, code)}.txt")
    return trusted(sources, code) | {w for w in second if len(w) >= SHORTEST_IN_SECOND_EDITION}


def trusted(sources: argparse.Namespace, code: str) -> set[str]:
    """The entries that no machine translated."""
    first = lines(sources.ldnoobw / FILE_NAMES.get(code, code))
    return {*first, *ALSO_RUDE.get(code, "").split()}


def spelled(entries: Iterable[str], language: Language) -> set[str]:
    words = {language.fold(entry.strip()) for entry in entries}
    # The lists of other scripts hold Latin spellings too, which are not their words.
    is_latin = language.alphabet[0].isascii()
    return {
        word
        for word in words
        if word.isalpha() and len(word) >= SHORTEST and (is_latin or not re.search("[a-z]", word))
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for source in "scowl", "cuss", "ldnoobw", "ldnoobw2":
        parser.add_argument(source, type=Path)
    sources, lists = parser.parse_args(), {}
    for code, language in LANGUAGES.items():
        rude = spelled(english(sources) if code == "en" else other(sources, code), language)
        innocent = spelled(INNOCENT.get(code, "").split(), language)
        if code != "en":
            labelled = {*trusted(sources, code), *FREQUENT_AND_RUDE.get(code, "").split()}
            translated = rude - spelled(labelled, language)
            innocent |= {
                word
                for word in translated
                if zipf_frequency(word, code) >= LEAST_ZIPF_OF_A_PLAIN_WORD
            }
        lists[code] = {"rude": sorted(rude), "innocent": sorted(innocent)}
        print(f"{code}: {len(rude):,} words, and {len(innocent):,} with an everyday sense")
    # Packed, so that nobody has to read them by accident.
    text = json.dumps(lists, ensure_ascii=False)
    (DATA / "rude.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
